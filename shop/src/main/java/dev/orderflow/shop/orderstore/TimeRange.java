package dev.orderflow.shop.orderstore;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Scores of an index, in epoch microseconds. {@code from} is included and {@code to} is not. */
public record TimeRange(long from, long to) {
    public static final TimeRange ALL = new TimeRange(0, IndexScan.NEWEST);

    /** Null leaves that end open. */
    public static TimeRange of(@Nullable Instant from, @Nullable Instant to) {
        return new TimeRange(from == null ? ALL.from : score(from), to == null ? ALL.to : score(to));
    }

    public boolean contains(Instant time) {
        return from <= score(time) && score(time) < to;
    }

    /** The first score that is not before the time. */
    private static long score(Instant time) {
        return Math.max(ALL.from, Math.min(ALL.to, OrderHash.micros(time.plusNanos(999))));
    }
}
