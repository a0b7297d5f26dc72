package dev.orderflow.streams;

import java.time.Duration;

/**
 * A failure that says how long to wait at least, as HTTP's Retry-After does. It is retried like any other, and the wait
 * counts toward the age at which the entry becomes a dead letter.
 */
public class TemporaryFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Duration leastDelay;

    public TemporaryFailure(String cause, Duration leastDelay) {
        super(cause, null, false, false);
        this.leastDelay = leastDelay;
    }

    public Duration leastDelay() {
        return leastDelay;
    }
}
