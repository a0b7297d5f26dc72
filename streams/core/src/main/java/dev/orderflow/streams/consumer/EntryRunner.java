package dev.orderflow.streams.consumer;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.orderflow.streams.EntryContext;
import dev.orderflow.streams.EventDecoder;
import dev.orderflow.streams.Handler;
import dev.orderflow.streams.Outcome;
import dev.orderflow.streams.PermanentFailure;
import dev.orderflow.streams.entry.EntrySize;
import dev.orderflow.streams.redis.Batcher;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.retry.Envelope;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Takes one entry from its start to its commit: decodes it, calls the handler, and commits the outcome. */
final class EntryRunner {
    /**
     * An entry may itself crash its consumer. After a few crashes it is run with no other beside it, and after two more
     * it becomes a dead letter.
     */
    private static final int DEAD_LETTER_AFTER = InFlightEntries.RUN_ALONE_AFTER + 2;

    private static final Script BEGIN = Script.load(EntryRunner.class, "streams/begin-entries");

    private final EventLoop loop;
    private final EventDecoder decoder;
    private final Handler<Object> handler;
    private final OutcomeCommitter outcomes;
    private final EntrySpans spans;
    private final Duration deadline;
    private final Batcher<StreamPartition, Delivery, Response> fetches;

    /** Running handlers and when each started, oldest first. */
    private final Map<Promise<Outcome>, Long> running = new LinkedHashMap<>();

    private boolean stopped;

    EntryRunner(ConsumerBuilder builder) {
        Redis redis = builder.redis;
        this.loop = redis.loop();
        this.decoder = builder.decoder;
        this.handler = builder.handler;
        this.outcomes = new OutcomeCommitter(
                redis, builder.topology(), builder.committer, builder.settings, builder.subjectField);
        this.spans = new EntrySpans(builder.telemetry.tracer(), builder.subjectField);
        this.deadline = builder.settings.deadline();
        this.fetches = new Batcher<>(
                loop,
                (streamPartition, deliveries) -> redis.sendDurably(streamPartition.callFor(BEGIN, deliveries))
                        .map(reply -> Replies.list(reply, fields -> fields)));
    }

    Future<?> run(Delivery delivery) {
        if (delivery.oversize) {
            return refuseForSize(delivery);
        }
        return delivery.reclaimed ? fetchAndHandle(delivery) : handle(delivery);
    }

    /** Frees the slots of hung handlers and has their entries retried. Whatever they answer later is ignored. */
    void enforceDeadline() {
        long now = System.nanoTime();
        running.entrySet().stream()
                .takeWhile(started -> now - started.getValue() > deadline.toNanos())
                .map(Map.Entry::getKey)
                .toList()
                .forEach(hung -> hung.tryFail(
                        new TimeoutException("The handler ran past its deadline of " + Causes.of(deadline))));
    }

    void stop() {
        stopped = true;
    }

    private Future<Void> handle(Delivery delivery) {
        if (delivery.fields.containsKey(EntrySize.FULL_SIZE)) {
            return refuseForSize(delivery);
        }
        if (delivery.fields.containsKey(Envelope.UNREADABLE)) {
            return untilAccepted(
                    () -> outcomes.deadLetterUnrun(delivery, "What was stored for it is not a list of fields"));
        }
        EntryContext context = delivery.context();
        Object event;
        try {
            event = decoder.decode(delivery.fields, context);
        } catch (EventDecoder.UnknownEvent unknown) {
            return untilAccepted(() -> outcomes.retry(delivery, unknown, Duration.ZERO));
        } catch (RuntimeException unreadable) {
            return untilAccepted(
                    () -> outcomes.deadLetter(delivery, "It cannot be decoded: " + unreadable.getMessage()));
        }
        long startedAt = System.nanoTime();
        return callHandler(delivery, event, context).transform(result -> {
            if (result.succeeded()) {
                return untilAccepted(() -> outcomes.commit(delivery, result.result(), () -> handler.undo(event)));
            }
            Duration took = Duration.ofNanos(System.nanoTime() - startedAt);
            return untilAccepted(() -> result.cause() instanceof PermanentFailure permanent
                    ? outcomes.deadLetter(delivery, String.valueOf(permanent.getMessage()))
                    : outcomes.retry(delivery, result.cause(), took));
        });
    }

    /** Completes on the event loop: with the handler's answer, or with a failure at the deadline. */
    private Future<Outcome> callHandler(Delivery delivery, Object event, EntryContext context) {
        Promise<Outcome> outcome = Promise.promise();
        delivery.reachedHandler = true;
        running.put(outcome, System.nanoTime());
        spans.trace(delivery, outcome.future());
        loop.call(() -> handler.handle(event, context))
                .map(answer -> requireNonNull(answer, "the handler returned no outcome"))
                .onComplete(result -> loop.run(() -> {
                    if (running.containsKey(outcome)) {
                        outcome.handle(result);
                    }
                }));
        return outcome.future().andThen(ended -> running.remove(outcome));
    }

    /**
     * The {@link Reclaimer} gives only the ids of reclaimed entries. An entry that was deleted, or that another consumer owns,
     * comes back without fields.
     */
    private Future<Void> fetchAndHandle(Delivery delivery) {
        return untilAccepted(() -> fetches.submit(delivery.streamPartition(), delivery))
                .compose(fields -> {
                    delivery.load(fields);
                    if (fields.size() == 0) {
                        return succeededFuture();
                    }
                    return delivery.abandoned < DEAD_LETTER_AFTER
                            ? handle(delivery)
                            : untilAccepted(() -> outcomes.deadLetterUnrun(
                                    delivery, "It was running in " + delivery.abandoned + " workers when they died"));
                });
    }

    private Future<Void> refuseForSize(Delivery delivery) {
        String cause =
                "It is larger than the limit of " + EntrySize.LIMITS + ", so some of its fields are left out here";
        return untilAccepted(() -> outcomes.deadLetterUnrun(delivery, cause));
    }

    /**
     * A commit that Redis fails is repeated, and the handler does not run again. If the first try did go through and
     * only its reply was lost, the entry is no longer pending, so the second does nothing.
     */
    private <T> Future<T> untilAccepted(Supplier<Future<T>> step) {
        return Futures.retryUntilAccepted(loop, "commit", () -> !stopped, step);
    }
}
