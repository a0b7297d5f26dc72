package dev.orderflow.shop.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.AppendOnlyFile;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Redis;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.RedisOptions;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class TornWritesTest {
    @AutoClose
    private final Vertx vertx = Vertx.vertx();

    @AutoClose
    private final RedisServer server = RedisServer.start();

    private String tornRun = "";

    @BeforeEach
    void applyHalfAScript() {
        AppendOnlyFile file = AppendOnlyFile.fromNowOn(server);
        runScript();
        server.kill();
        file.tear();
        server.restart();
        runScript();
        server.restart();
        tornRun = server.info("server", "run_id");
    }

    @Test
    void aRepairIsStillDueWhenRedisAndTheServiceHaveBothRestarted() {
        assertThat(inNewService(TornWrites::unrepaired)).containsExactly(tornRun);

        server.awaitNoRewrite();
        server.restart();

        assertThat(server.info("stats", "unexpected_error_replies")).isEqualTo("0");
        assertThat(inNewService(TornWrites::unrepaired)).containsExactly(tornRun);
    }

    @Test
    void aRunIsRepairedOnceEvenInAFullRedis() {
        try (Jedis redis = server.client()) {
            redis.configSet("maxmemory", "1");
        }
        Set<String> runs = inNewService(TornWrites::unrepaired);
        assertThat(runs).containsExactly(tornRun);

        inNewService(torn -> torn.markRepaired(runs).mapEmpty());

        assertThat(server.info("stats", "unexpected_error_replies")).isEqualTo("1");
        assertThat(inNewService(TornWrites::unrepaired)).isEmpty();
    }

    private void runScript() {
        try (Jedis redis = server.client()) {
            redis.eval("redis.call('SET', 'first-half', 1) redis.call('SET', 'second-half', 1)");
        }
    }

    private <T> T inNewService(Function<TornWrites, Future<T>> call) {
        var options = new RedisOptions().setConnectionString(server.url());
        try (var redis = new Redis(vertx, options, Wait.PATIENCE, OptionalInt.empty())) {
            return EventLoop.await(call.apply(new TornWrites(redis)));
        }
    }
}
