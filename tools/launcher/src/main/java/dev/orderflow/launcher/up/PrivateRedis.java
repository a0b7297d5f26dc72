package dev.orderflow.launcher.up;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderflow.launcher.Ports;
import dev.orderflow.launcher.RedisProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** A Redis for real data. Its password is in its settings file and not among its arguments, which every user can see. */
final class PrivateRedis extends RedisProcess {
    private final String password;

    PrivateRedis(int port, Path folder, String password, String... arguments) {
        super(port, folder, shippedSettings() + requirePass(password), List.of(arguments));
        this.password = password;
    }

    /** A new connection, which waits this long for a reply. The caller closes it. */
    Jedis client(Duration timeout) {
        var config = DefaultJedisClientConfig.builder().password(password).timeoutMillis((int) timeout.toMillis());
        return new Jedis(Ports.LOOPBACK, port(), config.build());
    }

    @Override
    public boolean isReady() {
        try (var redis = client(Duration.ofSeconds(2))) {
            return redis.ping().equals("PONG");
        } catch (JedisException awayOrLoading) {
            return false;
        }
    }

    private static String requirePass(String password) {
        return "requirepass \"" + HexFormat.of().withPrefix("\\x").formatHex(password.getBytes(UTF_8)) + "\"\n";
    }
}
