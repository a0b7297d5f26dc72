package dev.orderflow.streams.consumer;

import java.time.Duration;

/** How many more entries the handler has asked for, and how many are worth reading before it asks. For the loop only. */
final class Demand {
    /** Entries that are read ahead wait for about this long. A slow handler thus keeps none from other consumers. */
    private static final long READ_AHEAD_NANOS = Duration.ofMillis(100).toNanos();

    private static final int AVERAGE_OVER = 16;

    private long left;
    private long usedUpAt;
    private long nanosForEach = 2 * READ_AHEAD_NANOS;

    /** Nothing is read ahead for a handler whose demand is never used up. */
    Demand(long initial) {
        this.left = initial;
    }

    long left() {
        return left;
    }

    long readAhead() {
        return READ_AHEAD_NANOS / nanosForEach;
    }

    void takeOne() {
        if (--left == 0) {
            usedUpAt = System.nanoTime();
        }
    }

    void add(long entries) {
        if (left == 0 && usedUpAt != 0) {
            long took = Math.min((System.nanoTime() - usedUpAt) / entries, 2 * READ_AHEAD_NANOS);
            nanosForEach += (took - nanosForEach) / AVERAGE_OVER;
        }
        left += entries;
    }
}
