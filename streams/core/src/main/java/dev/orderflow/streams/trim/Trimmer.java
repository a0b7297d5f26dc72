package dev.orderflow.streams.trim;

import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.topology.StreamKeys;
import dev.orderflow.streams.topology.Topology;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.time.Instant;
import org.jboss.logging.Logger;

/** Removes entries from the start of streams, but never one that any group has still to finish. */
public final class Trimmer {
    private static final Logger LOG = Logger.getLogger(Trimmer.class);
    private static final Script TRIM = Script.load(Trimmer.class, "streams/trim-stream");
    private static final Script TRIM_PLAIN = Script.load(Trimmer.class, "streams/trim-plain-stream");
    private static final Script TRIM_BEFORE = Script.load(Trimmer.class, "streams/trim-before");

    /** As in trim-floor.lua. */
    private static final int MOST_AT_ONCE = 50_000;

    /**
     * Entries trimmed, and entries found removed by hand. A deleted stream counts as one, as nobody knows its length.
     */
    public record Counts(int trimmed, int lost) {}

    private Trimmer() {}

    /**
     * Leaves at least {@code keep} entries. Any consumer may do it.
     *
     * @param group the caller's, or "" if it reads nothing. While that group is missing, nothing is trimmed.
     */
    public static Future<Counts> trim(Redis redis, String stream, Partition partition, String group, int keep) {
        String key = StreamKeys.stream(stream, partition);
        if (partition.isPlainKey(stream)) {
            return trimPlain(redis, key, group, keep).map(trimmed -> new Counts(trimmed, 0));
        }
        return redis.send(TRIM.call()
                        .key(key)
                        .key(StreamKeys.tally(stream, partition))
                        .key(StreamKeys.losses(partition))
                        .arg(stream)
                        .arg(keep))
                .map(reply -> {
                    int missing = reply.get(1).toInteger();
                    if (missing > 0) {
                        LOG.warnf("%d entries were removed from %s by hand.", missing, key);
                    }
                    return new Counts(
                            reply.get(0).toInteger(), missing + reply.get(2).toInteger());
                });
    }

    /** One call trims only so many entries, so it is repeated. Gives how many were trimmed in all. */
    private static Future<Integer> trimPlain(Redis redis, String key, String group, int keep) {
        return redis.send(TRIM_PLAIN.call().key(key).arg(keep).arg(group))
                .map(Response::toInteger)
                .compose(trimmed -> trimmed < MOST_AT_ONCE
                        ? Future.succeededFuture(trimmed)
                        : trimPlain(redis, key, group, keep).map(more -> trimmed + more));
    }

    /** Trims the event streams up to a time, however few entries that leaves. */
    public static Future<?> trimBefore(Instant time, Redis redis, Topology topology, Partition partition) {
        return Futures.each(topology.eventStreams(), stream -> {
            ScriptCall call = TRIM_BEFORE
                    .call()
                    .key(StreamKeys.stream(stream, partition))
                    .key(StreamKeys.tally(stream, partition))
                    .arg(time.toEpochMilli());
            return Futures.repeat(redis.loop(), () -> redis.sendDurably(call).map(trimmed -> trimmed.toLong() > 0));
        });
    }
}
