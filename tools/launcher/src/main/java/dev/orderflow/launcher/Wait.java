package dev.orderflow.launcher;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waiting for other processes, always with a limit. */
public final class Wait {
    /** Generous, because it is only ever reached when something is broken. */
    public static final Duration PATIENCE = Duration.ofMinutes(2);

    /** For loading, saving, migrating or auditing the largest store. */
    public static final Duration WHOLE_STORE = Duration.ofHours(1);

    private static final Duration POLL = Duration.ofMillis(40);

    private Wait() {}

    /** Completes the sentence "waited for ...": {@code until("Redis to answer", ...)}. */
    public static void until(String what, BooleanSupplier condition) {
        if (!atMost(PATIENCE, condition)) {
            throw new CommandException("Waited " + PATIENCE.toSeconds() + " s for " + what);
        }
    }

    /** Returns whether the condition came true in time. */
    public static boolean atMost(Duration limit, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            pause(POLL);
        }
        return true;
    }

    public static void pause(Duration duration) {
        try {
            Thread.sleep(duration.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandException("Interrupted", e);
        }
    }
}
