package dev.orderflow.streams.retry;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** How long a failed entry waits: twice as long each time, up to a cap. */
public final class Backoff {
    private static final long FIRST_MILLIS = 500;

    private Backoff() {}

    /** The delay that a handler has asked for, if that is longer. It is at most the age at which retries end. */
    public static Duration atLeast(Duration asked, Duration delay, Duration maxAge) {
        return Collections.max(List.of(delay, Collections.min(List.of(asked, maxAge))));
    }

    /** Jitter of up to half keeps the entries that one outage hit from all coming back together. */
    public static Duration delay(int attempt, Duration cap, Random random) {
        long ceiling = Math.min(cap.toMillis(), FIRST_MILLIS << Math.min(Math.max(attempt - 1, 0), 30));
        return Duration.ofMillis(ceiling - random.nextLong(ceiling / 2 + 1));
    }
}
