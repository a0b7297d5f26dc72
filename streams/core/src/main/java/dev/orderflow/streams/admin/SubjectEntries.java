package dev.orderflow.streams.admin;

import dev.orderflow.streams.entry.EntryAddress;
import dev.orderflow.streams.entry.EntrySize;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.topology.StreamKeys;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the entries that are about one subject. Streams have no index, so each search reads a bounded range. */
public final class SubjectEntries {
    private static final Script FIND = Script.load(SubjectEntries.class, "streams/find-entries");

    /** An entry's id is close to the time of its event. */
    private static final Duration EARLIER = Duration.ofMillis(50);

    private static final Duration LATER = Duration.ofSeconds(2);

    private static final int MOST_IN_BETWEEN = 1_000;

    /** An entry, and how far each group of its stream has got with it. */
    public record Found(String stream, Entry entry, List<Reader> groups) {}

    /**
     * One group's part in an entry.
     *
     * @param state unread, pending or acknowledged
     * @param consumer its owner, which Redis knows only while it is pending
     */
    public record Reader(
            String group,
            String state,
            @Nullable String consumer,
            @Nullable Double idleSeconds,
            @Nullable Long deliveries) {}

    private final Redis redis;
    private final Partition partition;
    private final String field;
    private final String subject;

    public SubjectEntries(Redis redis, Partition partition, String field, String subject) {
        this.redis = redis;
        this.partition = partition;
        this.field = field;
        this.subject = subject;
    }

    /** Those that were added at this time, however long ago that is. */
    public Future<List<Found>> addedAt(String stream, Instant time) {
        return find(stream, "XRANGE", millis(time.minus(EARLIER)), millis(time.plus(LATER)), MOST_IN_BETWEEN);
    }

    public Future<List<Found>> addedSince(String stream, Instant time, int amongNewest) {
        return find(stream, "XREVRANGE", "+", millis(time), amongNewest);
    }

    private Future<List<Found>> find(String stream, String command, String from, String to, int count) {
        return redis.send(FIND.call()
                        .key(StreamKeys.stream(stream, partition))
                        .args(List.of(command, from, to))
                        .arg(count)
                        .arg(EntrySize.SHOWN_BYTES)
                        .arg(field)
                        .arg(subject))
                .map(rows -> Replies.list(
                        rows,
                        row -> new Found(
                                stream,
                                Entry.of(
                                        stream,
                                        new EntryAddress(row.get(0).toString(), partition),
                                        Replies.fields(row.get(1))),
                                Replies.list(row.get(2), SubjectEntries::reader))));
    }

    private static Reader reader(Response row) {
        String group = row.get(0).toString();
        if (row.size() < 3) {
            return new Reader(group, row.get(1).toBoolean() ? "acknowledged" : "unread", null, null, null);
        }
        Response pending = row.get(2);
        return new Reader(
                group,
                "pending",
                pending.get(1).toString(),
                pending.get(2).toLong() / 1000.0,
                pending.get(3).toLong());
    }

    private static String millis(Instant time) {
        return Long.toString(Math.max(time.toEpochMilli(), 0));
    }
}
