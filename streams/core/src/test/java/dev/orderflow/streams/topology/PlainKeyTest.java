package dev.orderflow.streams.topology;

import static dev.orderflow.testkit.Patience.eventually;
import static io.vertx.core.Future.succeededFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static redis.clients.jedis.util.JedisClusterCRC16.getSlot;

import dev.orderflow.rig.RedisServer;
import dev.orderflow.streams.Handler;
import dev.orderflow.streams.Outcome;
import dev.orderflow.streams.consumer.ConsumerBuilder;
import dev.orderflow.streams.consumer.GroupConsumer;
import dev.orderflow.streams.deadletter.DeadLetters;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.trim.Trimmer;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;

/** Streams whose name is their whole key, which other programs use too. Each test has keys of its own. */
class PlainKeyTest {
    record Job(int number) {}

    @AutoClose
    private static final RedisServer server = RedisServer.start();

    @AutoClose
    private final Jedis jedis = server.client();

    @AutoClose
    private final Redis redis = Redis.connect(server.url());

    @ParameterizedTest
    @ValueSource(strings = {"uploads", "app:uploads", "{img}:uploads", "uploads:{img}", "{img}", "a}{b}{c}"})
    void everyKeyOfAStreamIsInItsSlot(String key) {
        Topology topology = consumer(key, "group", PlainKeyTest::finish).topology();

        assertThat(topology.typeByKey(topology.partitions().get(0)).keySet())
                .isNotEmpty()
                .allMatch(helper -> getSlot(helper) == getSlot(key) && helper.contains(key));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a{}b", "a}b", "a{b"})
    void aKeyWhoseSlotCannotBeSharedIsRefused(String key) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Partition.plain(key))
                .withMessageContaining("hash tag");
    }

    @Test
    void oneGroupsRetriesAndReplaysReachNoOtherGroup() {
        var seenByOther = new CopyOnWriteArrayList<Job>();
        add("shared", 1);
        consumer(
                        "shared",
                        "other",
                        (job, context) -> succeededFuture(Outcome.done().repeatIf(!seenByOther.add(job))))
                .start();
        ConsumerBuilder failing = consumer(
                        "shared",
                        "failing",
                        (job, context) -> succeededFuture(
                                context.replayed()
                                        ? Outcome.emit(List.of(job, job))
                                        : context.attempt() == 1
                                                ? Outcome.postpone(Duration.ZERO)
                                                : Outcome.fail("no")))
                .emitTo("replayed");
        failing.start();
        var letters = new DeadLetters(redis, failing.topology());
        eventually().until(() -> jedis.xlen("dead-letters:{shared}") == 1);

        EventLoop.await(
                letters.list(null, 1).compose(page -> letters.replay(page.get(0).id())));
        add("shared", 2);

        eventually().until(() -> jedis.xlen("replayed") == 2 && seenByOther.contains(new Job(2)));
        assertThat(seenByOther).containsExactly(new Job(1), new Job(2));
    }

    @Test
    void trimmingWaitsForEveryGroupThatExistsAndTakesAnotherProgramsTrimmingForNoLoss() {
        for (int number = 1; number <= 10; number++) {
            jedis.xadd("log", new StreamEntryID(number), Map.of("number", "1"));
        }
        jedis.xtrim("log", 9, false);
        jedis.xgroupCreate("log", "slow", new StreamEntryID(4), false);

        assertThat(trim("log", 2)).isEqualTo(new Trimmer.Counts(3, 0));
        assertThat(jedis.xrange("log", "-", "+", 1).get(0).getID()).isEqualTo(new StreamEntryID(5));

        jedis.xgroupDestroy("log", "slow");
        assertThat(trim("log", 2)).isEqualTo(new Trimmer.Counts(4, 0));
    }

    @Test
    void aKeyOfAnotherTypeIsLeftAlone() {
        jedis.set("text", "someone's data");
        add("before-text", 1);

        GroupConsumer reader = consumer("text", "group", PlainKeyTest::finish).start();
        GroupConsumer writer = consumer("before-text", "group", (job, context) -> succeededFuture(Outcome.emit(job)))
                .emitTo("text")
                .start();
        eventually()
                .ignoreExceptions()
                .until(() -> jedis.xpending("before-text", "group").getTotal() == 1);
        EventLoop.await(Future.join(reader.stop(Duration.ZERO), writer.stop(Duration.ofMillis(600)))
                .otherwiseEmpty());

        assertThat(jedis.get("text")).isEqualTo("someone's data");
        assertThat(jedis.xpending("before-text", "group").getTotal()).isOne();
    }

    @Test
    void nothingIsTrimmedBeforeTheCallersGroupExists() {
        add("unjoined", 1);
        add("unjoined", 2);

        EventLoop.await(Trimmer.trim(redis, "unjoined", Partition.plain("unjoined"), "group", 1));

        assertThat(jedis.xlen("unjoined")).isEqualTo(2);
    }

    @Test
    void everyAttemptGetsTheEntrysOwnFieldsAndId() {
        Map<String, String> document = Map.of("_id", "5-5");
        String id = jedis.xadd("documents", StreamEntryID.NEW_ENTRY, document).toString();
        List<List<Object>> seen = new CopyOnWriteArrayList<>();

        GroupConsumer consumer = GroupConsumer.builder(redis, "group")
                .read("documents", (fields, context) -> fields, (fields, context) -> {
                    seen.add(List.of(fields, context.entryId()));
                    return succeededFuture(seen.size() < 3 ? Outcome.postpone(Duration.ZERO) : Outcome.done());
                })
                .start();
        eventually().until(() -> seen.size() == 3);
        EventLoop.await(consumer.stop(Duration.ZERO));

        assertThat(seen).containsOnly(List.of(document, id));
    }

    private ConsumerBuilder consumer(String key, String group, Handler<Job> handler) {
        return GroupConsumer.builder(redis, group).handle(key, Job.class, handler);
    }

    private static Future<Outcome> finish(Job job, Object context) {
        return succeededFuture(Outcome.done());
    }

    private void add(String key, int number) {
        jedis.xadd(key, StreamEntryID.NEW_ENTRY, Map.of("number", Integer.toString(number)));
    }

    private Trimmer.Counts trim(String key, int keep) {
        return EventLoop.await(Trimmer.trim(redis, key, Partition.plain(key), "", keep));
    }
}
