package dev.orderflow.streams.consumer;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;

/** Words a failure for the person who reads a retry or a dead letter. The log names its class too. */
final class Causes {
    /** Every waiting retry stores its last error. */
    private static final int MAX_LENGTH = 500;

    private Causes() {}

    static String of(Throwable failure) {
        String message = requireNonNullElse(failure.getMessage(), "").strip();
        Throwable cause = failure.getCause();
        if (cause != null && (message.isEmpty() || message.equals(cause.toString()))) {
            return of(cause);
        }
        // One word, such as the name of an unknown host, says nothing without the kind of failure.
        String text = message.contains(" ") ? message : (failure.getClass().getSimpleName() + " " + message).strip();
        return text.substring(0, Math.min(text.length(), MAX_LENGTH));
    }

    static String of(Duration time) {
        if (time.toSeconds() < 1) {
            return time.toMillis() + " ms";
        }
        if (time.toMinutes() < 2) {
            return time.toSeconds() + " s";
        }
        return time.toHours() < 2 ? time.toMinutes() + " min" : time.toHours() + " h";
    }
}
