package dev.orderflow.streams.consumer;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.orderflow.streams.entry.EntrySize;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.RateLimitedLog;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.RedisException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The blocking XREADGROUP loop over some stream partitions, on a connection of its own. */
final class EntryReader {
    private static final Duration BLOCK = Duration.ofSeconds(1);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(250);
    private static final Duration MIN_WAIT_FOR_MORE = Duration.ofMillis(8);
    private static final Duration MAX_WAIT_FOR_MORE = Duration.ofMillis(30);
    private static final Duration WAIT_FOR_EACH_ENTRY = Duration.ofNanos(100_000);
    /** For the replies to all readers together. Past it a reply is dropped, and the sweep finds its entries pending. */
    private static final int MAX_REPLY_BYTES = 4 * EntrySize.MAX_BYTES;

    private static final RateLimitedLog LOG = new RateLimitedLog(EntryReader.class);

    private final Redis redis;
    private final Map<String, StreamPartition> streamPartitions = new LinkedHashMap<>();
    private final StreamPartition first;
    private final int streamsOfAllReaders;
    private final InFlightEntries inFlight;
    private final Supplier<Future<Void>> createGroups;
    private final Promise<Void> ended = Promise.promise();
    private volatile long busySince;
    private boolean stopped;
    private int maxCount = Integer.MAX_VALUE;

    EntryReader(
            Redis shared,
            List<StreamPartition> streamPartitions,
            int readers,
            InFlightEntries inFlight,
            Supplier<Future<Void>> createGroups) {
        this.redis = shared.dedicated(BLOCK, Math.max(MAX_REPLY_BYTES / readers, EntrySize.MAX_BYTES / 4));
        streamPartitions.forEach(streamPartition -> this.streamPartitions.put(streamPartition.key, streamPartition));
        this.first = streamPartitions.get(0);
        this.streamsOfAllReaders = streamPartitions.size() * readers;
        this.inFlight = inFlight;
        this.createGroups = createGroups;
    }

    void start() {
        Futures.repeat(redis.loop(), this::readOnce)
                .onComplete(done -> redis.close())
                .onComplete(ended);
    }

    /** Completes when the last read has come back, so that nothing is delivered that the consumer does not know of. */
    Future<Void> stop() {
        stopped = true;
        return ended.future();
    }

    /**
     * True if one read has taken longer than the limit. Waiting for free slots does not count, and neither do reads
     * that fail.
     */
    boolean isStuck(Duration limit) {
        return busySince != 0 && System.nanoTime() - busySince > limit.toNanos();
    }

    private Future<Boolean> readOnce() {
        busySince = 0;
        if (stopped) {
            return succeededFuture(false);
        }
        if (inFlight.room() == 0) {
            return inFlight.whenRoom().map(true);
        }
        busySince = System.nanoTime();
        return read().recover(this::recover).map(true);
    }

    /**
     * COUNT applies to each stream, so the room is shared out among them. The read is durable so that no effect rests
     * on an entry that a failover could still take back.
     */
    private Future<Void> read() {
        int count = Math.max(1, Math.min(inFlight.room() / streamsOfAllReaders, maxCount));
        Request request = Request.cmd(Command.XREADGROUP)
                .arg("GROUP")
                .arg(first.group.name())
                .arg(first.consumer)
                .arg("COUNT")
                .arg(count)
                .arg("BLOCK")
                .arg(BLOCK.toMillis())
                .arg("STREAMS");
        streamPartitions.keySet().forEach(request::arg);
        streamPartitions.keySet().forEach(key -> request.arg(">"));
        return redis.sendDurably(first.key, request)
                .andThen(read -> adjustToSize(count, read.cause()))
                .compose(streams -> {
                    if (streams == null) {
                        return succeededFuture();
                    }
                    IntSummaryStatistics taken = take(streams);
                    return taken.getMax() < count ? waitForMoreEntries(taken.getSum()) : succeededFuture();
                });
    }

    /** Asks for far fewer entries after a reply that was too large, and then slowly for more again. */
    private void adjustToSize(int count, @Nullable Throwable failure) {
        if (RedisException.is(failure, "TOOLARGE")) {
            maxCount = count / 4;
        } else if (count >= maxCount) {
            maxCount = count + 1;
        }
    }

    /** Returns how many entries the streams gave. */
    private IntSummaryStatistics take(Response streams) {
        var taken = new IntSummaryStatistics();
        for (Response stream : streams) {
            StreamPartition streamPartition =
                    requireNonNull(streamPartitions.get(stream.get(0).toString()));
            for (Response entry : stream.get(1)) {
                inFlight.take(Delivery.fresh(streamPartition, entry.get(0).toString(), entry.get(1)));
            }
            taken.accept(stream.get(1).size());
        }
        return taken;
    }

    /**
     * A reader that has caught up would get only a few entries if it read again at once, and small batches cost Redis
     * the most. So it lets new ones gather for a moment, and for longer the busier the streams are.
     */
    private Future<Void> waitForMoreEntries(long justRead) {
        Duration wait = MIN_WAIT_FOR_MORE.plus(WAIT_FOR_EACH_ENTRY.multipliedBy(justRead));
        return redis.loop().sleep(wait.compareTo(MAX_WAIT_FOR_MORE) < 0 ? wait : MAX_WAIT_FOR_MORE);
    }

    private Future<Void> recover(Throwable failure) {
        LOG.warn("read", "Could not read for " + first.group.name() + ": " + failure);
        Future<Void> groupsCreated = RedisException.is(failure, "NOGROUP") || RedisException.is(failure, "WRONGTYPE")
                ? createGroups.get()
                : succeededFuture();
        return groupsCreated.transform(either -> redis.loop().sleep(PAUSE_AFTER_FAILURE));
    }
}
