package dev.orderflow.streams.consumer;

import dev.orderflow.streams.EntryContext;
import dev.orderflow.streams.entry.EntrySize;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.retry.Envelope;
import io.vertx.redis.client.Response;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An entry that this consumer has in flight, from the read until the commit. It is used on the event loop only. */
public final class Delivery {
    private final StreamPartition streamPartition;
    private final String id;

    /** Whether it came from the pending list, and not from a read of new entries. */
    final boolean reclaimed;

    /** How often a worker started this entry and never finished it. */
    final int abandoned;

    /** See {@link EntrySize#of}. */
    final long size;

    /** Whether it is past a limit of {@link EntrySize}. Its fields are then never loaded. */
    final boolean oversize;

    /** Without a retry's envelope. Empty for a reclaimed entry until it is about to run. */
    Map<String, String> fields = Map.of();

    private Map<String, String> envelope = Map.of();

    /** False if it ended before that, as when it cannot be decoded. */
    boolean reachedHandler;

    long leasedAt = System.nanoTime();

    /** The W3C trace context for whatever this entry leads to, if it is traced. */
    @Nullable
    String traceparent;

    private Delivery(
            StreamPartition streamPartition, String id, long size, int fieldCount, boolean reclaimed, int abandoned) {
        this.size = size;
        this.streamPartition = streamPartition;
        this.id = id;
        this.oversize =
                EntrySize.isOversize(size, fieldCount - (streamPartition.carriesRetries() ? Envelope.FIELDS : 0));
        this.reclaimed = reclaimed;
        this.abandoned = abandoned;
    }

    static Delivery fresh(StreamPartition streamPartition, String id, Response fields) {
        var delivery = new Delivery(streamPartition, id, EntrySize.of(fields), fields.size() / 2, false, 0);
        if (!delivery.oversize) {
            delivery.load(fields);
        }
        return delivery;
    }

    static Delivery reclaimed(StreamPartition streamPartition, String id, int abandoned, long size, int fieldCount) {
        return new Delivery(streamPartition, id, size, fieldCount, true, abandoned);
    }

    public StreamPartition streamPartition() {
        return streamPartition;
    }

    public String id() {
        return id;
    }

    void load(Response stored) {
        int split = streamPartition.carriesRetries() ? Envelope.length(Replies.strings(stored)) : 0;
        envelope = split == 0 ? Map.of() : Replies.fields(stored, 0, split);
        fields = Replies.fields(stored, split, stored.size());
    }

    EntryContext context() {
        Envelope before = streamPartition.carriesRetries()
                ? Envelope.read(streamPartition.stream, id, envelope)
                : Envelope.first(streamPartition.stream, id);
        return new EntryContext(
                before.stream(),
                streamPartition.partition(),
                before.entryId(),
                before.attempts() + abandoned + 1,
                before.failingFor(),
                before.replayed(),
                streamPartition.deadline);
    }

    public @Nullable String traceparent() {
        return traceparent;
    }

    @Override
    public String toString() {
        return streamPartition.key + " " + id;
    }
}
