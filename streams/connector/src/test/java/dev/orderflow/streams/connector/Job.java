package dev.orderflow.streams.connector;

import dev.orderflow.streams.EntryContext;
import dev.orderflow.streams.PermanentFailure;
import org.jspecify.annotations.Nullable;

public record Job(String name) {
    /** The job's name says what happens to it. */
    @Nullable
    Job result(EntryContext context) {
        if (name.equals("flaky") && context.attempt() == 1) {
            throw new IllegalStateException("not yet");
        }
        if (name.equals("hopeless") && !context.replayed()) {
            throw new PermanentFailure("it is hopeless");
        }
        return name.equals("none") ? null : this;
    }

    Job part(int number) {
        return new Job(name + number);
    }
}
