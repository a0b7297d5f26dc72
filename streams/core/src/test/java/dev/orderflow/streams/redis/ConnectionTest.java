package dev.orderflow.streams.redis;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderflow.launcher.Ports;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Proxy;
import dev.orderflow.rig.RedisServer;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.dns.AddressResolverOptions;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;

class ConnectionTest {
    private static final int LIMIT = 100_000;

    /** Names are looked up in this hosts file, and then at a port of this machine where nothing answers. */
    private static final Vertx VERTX = Vertx.vertx(new VertxOptions()
            .setAddressResolverOptions(new AddressResolverOptions()
                    .setHostsValue(Buffer.buffer("127.0.0.1 localhost"))
                    .addServer("127.0.0.1:" + Ports.free())
                    .setSearchDomains(List.of())
                    .setQueryTimeout(100)));

    @AutoClose
    private static final RedisServer SERVER = RedisServer.start();

    private final EventLoop loop = new EventLoop(VERTX);

    @BeforeAll
    static void fill() {
        try (Jedis redis = SERVER.client()) {
            redis.set("fits", "x".repeat(LIMIT - 20));
            redis.set("over", "x".repeat(LIMIT * 5 / 4));
            redis.xadd("huge", StreamEntryID.NEW_ENTRY, Map.of("body", "x".repeat(30_000_000)));
            redis.aclSetUser("ida", "on", ">ab+cd/$$%", "~*", "+@all");
        }
    }

    @AfterAll
    static void close() {
        EventLoop.await(VERTX.close());
    }

    @Test
    void theLimitHoldsForEachReplyAndNotForTheirSum() {
        List<Response> replies = EventLoop.await(loop.call(() -> {
            Connection connection = limited();
            return Futures.each(Stream.generate(() -> get("fits")).limit(50).toList(), connection::send);
        }));

        assertThat(replies).hasSize(50).allMatch(reply -> reply.toBytes().length == LIMIT - 20);
    }

    @Test
    void aLargerReplyFailsItsCommandAndThoseBehindIt() {
        for (Request large : List.of(
                get("over"), Request.cmd(Command.XRANGE).arg("huge").arg("-").arg("+"))) {
            Connection connection = EventLoop.await(loop.call(() -> Future.succeededFuture(limited())));
            List<Future<Response>> replies = EventLoop.await(loop.call(() -> Future.succeededFuture(
                    List.of(connection.send(get("fits")), connection.send(large), connection.send(get("fits"))))));

            assertThat(EventLoop.await(replies.get(0)).toBytes()).hasSize(LIMIT - 20);
            assertThatThrownBy(() -> EventLoop.await(replies.get(1))).hasMessageStartingWith("TOOLARGE");
            assertThatThrownBy(() -> EventLoop.await(replies.get(2))).hasMessageStartingWith("TOOLARGE");
            assertThat(connection.isClosed()).isTrue();
        }
    }

    @Test
    void aPasswordInTheUrlKeepsItsPlusAndIsPercentDecoded() {
        Response user =
                ask(url("ida:ab+cd%2F$$%25@", ""), Request.cmd(Command.ACL).arg("WHOAMI"));

        assertThat(user).hasToString("ida");
    }

    @Test
    void theUrlChoosesTheDatabase() {
        assertThat(ask(url("", "/3"), get("fits")) == null).isTrue();
    }

    @Test
    void noCommandRunsAfterAFailedLogin() {
        Request write = Request.cmd(Command.SET).arg("stray").arg("1");

        assertThatThrownBy(() -> ask(url("ida:mistyped@", ""), write))
                .hasMessageContainingAll("WRONGPASS", "QUARKUS_REDIS_PASSWORD")
                .hasMessageNotContaining("mistyped");
        assertThatThrownBy(() -> ask(url("", "/99"), write)).hasMessageContaining("database number, 99");
        assertThat(ask(SERVER.url(), Request.cmd(Command.EXISTS).arg("stray"))).hasToString("0");
    }

    /** A load balancer does this for as long as its Redis is away. */
    @Test
    void aConnectionThatIsCutDuringItsLoginLeavesNoTimerRunning() {
        try (var proxy = new Proxy(SERVER.port())) {
            CompletableFuture<Void> cut = proxy.loseReplyTo("ping");
            WeakReference<Connection> connection = EventLoop.await(loop.call(() -> {
                var opened = new Connection(loop, new RedisOptions(), proxy.url("redis"), Duration.ofSeconds(2));
                return opened.send(get("any")).transform(failed -> Future.succeededFuture(new WeakReference<>(opened)));
            }));

            assertThat(cut).isDone();
            eventually().pollInterval(Duration.ofSeconds(1)).until(() -> {
                System.gc();
                return connection.refersTo(null);
            });
        }
    }

    @Test
    void aMissingPasswordIsNamed() {
        try (RedisServer locked = RedisServer.start();
                Jedis redis = locked.client()) {
            String url = locked.url();
            redis.configSet("requirepass", "secret");

            assertThatThrownBy(() -> ask(url, get("any"))).hasMessageContainingAll("NOAUTH", "QUARKUS_REDIS_PASSWORD");
        }
    }

    @Test
    void anUnknownHostIsNamed() {
        assertThatThrownBy(() -> ask("redis://redis.invalid", get("any")))
                .hasMessageContainingAll("redis.invalid does not resolve", "QUARKUS_REDIS_HOSTS");
    }

    @Test
    void aRefusedConnectionIsNamed() {
        String address = "127.0.0.1:" + Ports.free();

        assertThatThrownBy(() -> ask("redis://" + address, get("any")))
                .hasMessageContainingAll(address, "refused", "QUARKUS_REDIS_HOSTS");
    }

    @Test
    void tlsAgainstAPlainPortIsNamed() {
        String url = SERVER.url().replace("redis://", "rediss://");

        assertThatThrownBy(() -> EventLoop.await(loop.call(
                        () -> new Connection(loop, new RedisOptions(), url, Duration.ofSeconds(2)).send(get("any")))))
                .hasMessageContaining("write redis:// in QUARKUS_REDIS_HOSTS");
    }

    @Test
    void aMalformedUrlIsNotQuoted() {
        assertThatThrownBy(() -> ask(url(":se cret@", ""), get("any")))
                .hasMessageContaining("An address must look like")
                .hasMessageNotContaining("cret")
                .hasNoCause();
    }

    private Connection limited() {
        var connection = new Connection(loop, new RedisOptions(), SERVER.url(), Wait.PATIENCE);
        connection.limitReplies(LIMIT);
        return connection;
    }

    private Response ask(String url, Request request) {
        return EventLoop.await(
                loop.call(() -> new Connection(loop, new RedisOptions(), url, Wait.PATIENCE).send(request)));
    }

    private static String url(String login, String path) {
        return "redis://" + login + "127.0.0.1:" + SERVER.port() + path;
    }

    private static Request get(String key) {
        return Request.cmd(Command.GET).arg(key);
    }
}
