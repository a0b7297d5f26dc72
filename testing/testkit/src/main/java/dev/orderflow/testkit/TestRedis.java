package dev.orderflow.testkit;

import dev.orderflow.launcher.Home;
import dev.orderflow.rig.RedisServer;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.utility.MountableFile;
import redis.clients.jedis.Jedis;

/**
 * One Redis for all the tests in a JVM, on the shipped settings: a container where a Docker engine
 * runs, and a process otherwise or when ORDERFLOW_REDIS_SERVER names a binary. A test that kills or
 * reconfigures Redis starts a {@link RedisServer} of its own.
 */
public final class TestRedis {
    private static final String IMAGE = "redis:7.4.7-bookworm";
    private static final int PORT = 6379;
    private static final int TIMEOUT_MILLIS = 30_000;

    private static @Nullable TestRedis shared;

    private final String url;

    private TestRedis(String url) {
        this.url = url;
    }

    /** Started on first use, and gone when the JVM ends. */
    public static synchronized TestRedis shared() {
        if (shared == null) {
            boolean inDocker = System.getenv("ORDERFLOW_REDIS_SERVER") == null
                    && DockerClientFactory.instance().isDockerAvailable();
            shared = new TestRedis(inDocker ? startContainer() : startProcess());
        }
        return shared;
    }

    public String url() {
        return url;
    }

    /** A new connection. The caller closes it. */
    public Jedis client() {
        return new Jedis(URI.create(url), TIMEOUT_MILLIS);
    }

    /** Deletes every key. */
    public void flush() {
        try (Jedis redis = client()) {
            redis.flushAll();
        }
    }

    private static String startContainer() {
        GenericContainer<?> container = new GenericContainer<>(IMAGE)
                .withCopyFileToContainer(MountableFile.forHostPath(Home.config("redis.conf"), 0644), "/etc/redis.conf")
                .withCommand("redis-server", "/etc/redis.conf", "--protected-mode", "no")
                .withExposedPorts(PORT)
                .waitingFor(Wait.forLogMessage(".*Ready to accept connections.*", 1));
        container.start();
        return "redis://" + container.getHost() + ":" + container.getMappedPort(PORT);
    }

    private static String startProcess() {
        RedisServer server = RedisServer.start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        return server.url();
    }
}
