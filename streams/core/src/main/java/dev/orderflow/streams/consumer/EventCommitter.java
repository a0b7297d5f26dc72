package dev.orderflow.streams.consumer;

import io.vertx.core.Future;

/** Commits an {@code Outcome.Emit}. The default, {@link NextStreamCommitter}, needs no Lua of yours. */
@FunctionalInterface
public interface EventCommitter {
    enum Result {
        /** The next event was added and the entry acknowledged. */
        APPLIED,
        /** The change had been made before, or a conflicting change came first. The entry was acknowledged. */
        OVERTAKEN,
        /** The entry is no longer this consumer's. Nothing was changed. */
        NOT_OWNED,
        /** What the event is about does not exist. Nothing was changed. */
        NO_SUBJECT
    }

    /**
     * Must check ownership, add the next event and acknowledge the entry in one script. See
     * {@link StreamPartition#addConsumer}.
     *
     * @throws IllegalArgumentException if this event can never be committed
     */
    Future<Result> commit(Delivery delivery, Object next);
}
