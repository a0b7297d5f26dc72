package dev.orderflow.streams.redis;

import static dev.orderflow.testkit.Patience.eventually;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.orderflow.launcher.Ports;
import dev.orderflow.rig.Network;
import dev.orderflow.rig.Proxy;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.rig.SentinelRedis;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.RedisOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** How many replicas a write waits for, as real servers come and go. */
class ReplicasTest {
    private static final String MASTER_NAME = "orderflow";

    @AutoClose
    private final Vertx vertx = Vertx.vertx();

    private final EventLoop loop = new EventLoop(vertx);

    @TempDir
    Path folder;

    @Test
    void aServiceThatIsCutOffWithOneSentinelWaitsForTheReplicaThatThisOneCallsDown() {
        try (SentinelRedis redis = sentinelWithTwoReplicas()) {
            RedisServer master = redis.master();
            RedisServer sentinel = redis.sentinels().get(0);
            Replicas running = askingOnlyTheFirstSentinel(redis, master);
            assertThat(count(running)).isEqualTo(2);

            redis.network()
                    .split(
                            List.of(master, redis.replicasOf(master).get(0), sentinel),
                            Network.Services.WITH_THE_CUT_OFF,
                            Proxy.Break.RESET);
            eventually().until(() -> callsAReplicaDown(sentinel));

            assertThat(count(running)).isEqualTo(2);
            assertThat(count(askingOnlyTheFirstSentinel(redis, master))).isEqualTo(2);
        }
    }

    @Test
    void aDeadReplicaIsLeftOutOnlyWhileMostSentinelsSaySo() {
        try (SentinelRedis redis = sentinelWithTwoReplicas()) {
            RedisServer master = redis.master();
            Replicas replicas = askingOnlyTheFirstSentinel(redis, master);

            redis.sentinels().get(2).freeze();
            redis.replicasOf(master).get(0).kill();
            eventually().until(() -> count(replicas) == 1);

            redis.sentinels().get(1).kill();
            assertThat(count(replicas)).isEqualTo(2);
            redis.sentinels().forEach(RedisServer::kill);
            assertThat(count(replicas)).isEqualTo(2);
        }
    }

    @Test
    void aStandaloneMastersReplicaIsWaitedForUntilAFailoverWouldBeOver() {
        try (var master = RedisServer.start("--repl-diskless-sync-delay", "0");
                var replica = RedisServer.start("--replicaof", Ports.LOOPBACK, "" + master.port())) {
            var patient = new StandaloneReplicas(connections(), master.url(), Duration.ofHours(1));
            var hasty = new StandaloneReplicas(connections(), master.url(), Duration.ofMillis(1));
            eventually().until(() -> count(patient) == 1 && count(hasty) == 1);

            replica.kill();

            eventually().until(() -> count(hasty) == 0);
            assertThat(List.of(count(patient), count(patient))).containsOnly(1);
        }
    }

    @Test
    void aReplicaThatHasJustJoinedDoesNotConfirmInThePlaceOfASilentOne() {
        try (var master = RedisServer.start("--repl-diskless-sync-delay", "0");
                var silent = RedisServer.start("--replicaof", Ports.LOOPBACK, "" + master.port());
                var joined = RedisServer.start("--replicaof", Ports.LOOPBACK, "" + master.port())) {
            var connection = EventLoop.await(loop.call(() -> Future.succeededFuture(
                    new MasterConnection(loop, master.url(), connections().to(master.url())))));
            Consumer<MasterConnection.Wanted> write =
                    wanted -> EventLoop.await(loop.call(() -> connection.awaitReplicas("key", wanted)));
            eventually().ignoreExceptions().untilAsserted(() -> write.accept(new MasterConnection.Wanted(2, false)));
            silent.freeze();

            eventually()
                    .untilAsserted(() -> assertThatThrownBy(() -> write.accept(new MasterConnection.Wanted(1, true)))
                            .hasMessageContaining("of 2 replicas"));
            assertThat(joined.isAlive()).isTrue();
        }
    }

    private SentinelRedis sentinelWithTwoReplicas() {
        Network network = Network.splittable();
        assumeTrue(network.canSplit(), "this system has only one loopback address");
        return SentinelRedis.start(folder, 2, network);
    }

    private Replicas askingOnlyTheFirstSentinel(SentinelRedis redis, RedisServer master) {
        String first =
                requireNonNull(redis.environment().get("QUARKUS_REDIS_HOSTS")).split(",", 2)[0];
        var options = new RedisOptions().setMasterName(MASTER_NAME).setEndpoints(List.of(first));
        return new SentinelReplicas(
                loop, connections(), options, redis.network().proxyOf(master).url("redis"));
    }

    private Connections connections() {
        return new Connections(loop, new RedisOptions(), Duration.ofSeconds(5));
    }

    private int count(Replicas replicas) {
        return EventLoop.await(loop.call(replicas::countNeeded));
    }

    private static boolean callsAReplicaDown(RedisServer sentinel) {
        try (Jedis redis = sentinel.client()) {
            return redis.sentinelReplicas(MASTER_NAME).toString().contains("s_down");
        }
    }
}
