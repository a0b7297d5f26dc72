package dev.orderflow.streams.consumer;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.rig.Proxy;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.streams.BlockingHandler;
import dev.orderflow.streams.EventDecoder;
import dev.orderflow.streams.Handlers;
import dev.orderflow.streams.Outcome;
import dev.orderflow.streams.Publisher;
import dev.orderflow.streams.deadletter.DeadLetter;
import dev.orderflow.streams.deadletter.DeadLetters;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Redis;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.XClaimParams;

/** The library as a user meets it: records, a publisher, blocking handlers and the commit that adds the next event. */
class EmitTest {
    record Upload(String file, int width, @Nullable List<String> tags) {}

    record Thumbnail(String file) {}

    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final Jedis jedis = server.client();

    @AutoClose
    private final Proxy proxy = new Proxy(server.port());

    @AutoClose
    private final Redis redis = Redis.connect(proxy.url("redis"));

    private final Publisher publisher = new Publisher(redis);

    @Test
    void aBlockingHandlersNextEventIsAddedAndItsEntryAcknowledged() {
        String id = publisher.publishAndWait("uploads", new Upload("a.png", 800, List.of("new")));
        var seen = new CopyOnWriteArrayList<Object>();

        GroupConsumer consumer = thumbnailer((upload, context) -> {
                    seen.addAll(List.of(upload, context.entryId(), context.attempt()));
                    return shrink(upload);
                })
                .start();

        eventually().until(() -> !thumbnails().isEmpty());
        EventLoop.await(consumer.stop(Duration.ofMinutes(1)));
        assertThat(seen).containsExactly(new Upload("a.png", 800, List.of("new")), id, 1);
        assertThat(thumbnails()).containsExactly("small-a.png");
        assertThat(pending()).isZero();
    }

    @Test
    void aCommitWhoseReplyIsLostAddsItsEventOnce() {
        GroupConsumer consumer =
                thumbnailer((upload, context) -> shrink(upload)).start();
        publisher.publishAndWait("uploads", new Upload("first.png", 1, null));
        eventually().until(() -> thumbnails().size() == 1);
        CompletableFuture<Void> lost = proxy.loseReplyTo("small-second.png");

        jedis.xadd("uploads", StreamEntryID.NEW_ENTRY, Map.of("file", "second.png", "width", "2"));

        lost.join();
        EventLoop.await(consumer.stop(Duration.ofMinutes(1)).otherwiseEmpty());
        assertThat(thumbnails()).containsExactly("small-first.png", "small-second.png");
        assertThat(pending()).isZero();
    }

    @Test
    void aPartitionedNextStreamOfTheWrongTypeIsRenamedAndTheEventAdded() {
        String key = "stream:thumbnails:{0.0}";
        jedis.set(key, "overwritten");
        new Publisher(redis, 1).publishAndWait("uploads", new Upload("a.png", 800, null));

        thumbnailer((upload, context) -> shrink(upload)).partitions(1).start();

        eventually().until(() -> jedis.type(key).equals("stream"));
        assertThat(jedis.xlen(key)).isOne();
        assertThat(jedis.xpending("stream:uploads:{0.0}", "thumbnailer").getTotal())
                .isZero();
        assertThat(jedis.keys("damaged:*:" + key)).map(jedis::get).containsExactly("overwritten");
    }

    @Test
    void aConsumerThatHasLostItsEntryAddsNothing() throws InterruptedException {
        var running = new CountDownLatch(1);
        var takenOver = new CountDownLatch(1);
        String id = publisher.publishAndWait("uploads", new Upload("a.png", 800, null));
        GroupConsumer consumer = thumbnailer((upload, context) -> {
                    running.countDown();
                    takenOver.await();
                    return shrink(upload);
                })
                .start();
        running.await();

        jedis.xclaimJustId("uploads", "thumbnailer", "other", 0, XClaimParams.xClaimParams(), new StreamEntryID(id));
        takenOver.countDown();

        EventLoop.await(consumer.stop(Duration.ofMinutes(1)));
        assertThat(thumbnails()).isEmpty();
        assertThat(pending()).isOne();
    }

    @Test
    void aBlockedHandlerIsInterruptedAtItsDeadlineAndItsEntryTriedAgain() {
        var interrupted = new AtomicBoolean();
        publisher.publishAndWait("uploads", new Upload("a.png", 800, null));

        thumbnailer((upload, context) -> {
                    try {
                        new CountDownLatch(context.attempt() == 1 ? 1 : 0).await();
                    } catch (InterruptedException expected) {
                        interrupted.set(true);
                        throw expected;
                    }
                    return shrink(upload);
                })
                .settings(new ConsumerSettings(
                        "a",
                        1,
                        Duration.ofMinutes(10),
                        Duration.ofSeconds(1),
                        Duration.ofMillis(100),
                        Duration.ofHours(1),
                        10))
                .start();

        eventually().until(() -> interrupted.get() && thumbnails().size() == 1);
    }

    @Test
    void anEntryThatDoesNotFitItsRecordOrWhoseResultIsNoRecordIsADeadLetter() {
        String key = "uploads";
        jedis.xadd(key, StreamEntryID.NEW_ENTRY, Map.of("width", "800"));
        jedis.xadd(key, StreamEntryID.NEW_ENTRY, Map.of("file", "a.png", "width", "wide"));
        jedis.xadd(key, StreamEntryID.NEW_ENTRY, Map.of("file", "b.png", "width", "800", "addedLater", "yes"));
        ConsumerBuilder builder = thumbnailer((upload, context) -> Outcome.emit("text"));
        var letters = new DeadLetters(redis, builder.topology());

        builder.start();

        eventually().until(() -> EventLoop.await(letters.count()) == 3);
        assertThat(EventLoop.await(letters.list(null, 10)))
                .extracting(DeadLetter::cause)
                .satisfiesExactlyInAnyOrder(
                        cause -> assertThat(cause).contains("the field file is missing"),
                        cause -> assertThat(cause).contains("wide"),
                        cause -> assertThat(cause).contains("not a record"));
    }

    @Test
    void anEventThatOneReleaseDoesNotKnowWaitsForOneThatDoes() {
        publisher.publishAndWait("uploads", new Upload("a.png", 800, null));
        ConsumerBuilder newer = thumbnailer((upload, context) -> shrink(upload));
        var refused = new AtomicBoolean();
        EventDecoder knowsNothing = (fields, context) -> {
            refused.set(true);
            throw new EventDecoder.UnknownEvent("its type is unknown");
        };
        GroupConsumer older = GroupConsumer.builder(redis, "thumbnailer")
                .handleAll(newer.topology(), knowsNothing, new Handlers())
                .start();
        eventually().untilTrue(refused);
        EventLoop.await(older.stop(Duration.ofMinutes(1)));

        newer.start();

        eventually().until(() -> thumbnails().equals(List.of("small-a.png")));
    }

    private ConsumerBuilder thumbnailer(BlockingHandler<Upload> handler) {
        return GroupConsumer.builder(redis, "thumbnailer")
                .handleBlocking("uploads", Upload.class, handler)
                .emitTo("thumbnails");
    }

    private static Outcome shrink(Upload upload) {
        return Outcome.emit(new Thumbnail("small-" + upload.file()));
    }

    private List<String> thumbnails() {
        return jedis.xrange("thumbnails", "-", "+").stream()
                .map(entry -> entry.getFields().get("file"))
                .toList();
    }

    private long pending() {
        return jedis.xpending("uploads", "thumbnailer").getTotal();
    }
}
