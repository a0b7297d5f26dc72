package dev.orderflow.streams.consumer;

import java.time.Duration;

/**
 * How many entries are worth reading before they can start: as many as were both started and finished within the last
 * tenth of a second. So a quick handler gets large reads, and for a slow or hung one nothing more is read.
 */
final class ReadAhead {
    private static final long PERIOD_NANOS = Duration.ofMillis(100).toNanos();

    private long period;
    private int inThisPeriod;
    private int inLastPeriod;

    /** The times are those of {@link System#nanoTime}. */
    void noteFinished(long startedAt, long now) {
        moveTo(now);
        if (now - startedAt < PERIOD_NANOS) {
            inThisPeriod++;
        }
    }

    int entries(long now) {
        moveTo(now);
        return Math.max(inLastPeriod, inThisPeriod);
    }

    private void moveTo(long now) {
        long current = Math.floorDiv(now, PERIOD_NANOS);
        if (current != period) {
            inLastPeriod = current == period + 1 ? inThisPeriod : 0;
            inThisPeriod = 0;
            period = current;
        }
    }
}
