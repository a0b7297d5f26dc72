package dev.orderflow.streams.consumer;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNullElse;

import dev.orderflow.streams.EntryContext;
import dev.orderflow.streams.Outcome;
import dev.orderflow.streams.TemporaryFailure;
import dev.orderflow.streams.entry.EntrySize;
import dev.orderflow.streams.redis.Batcher;
import dev.orderflow.streams.redis.RateLimitedLog;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.redis.WrongTypes;
import dev.orderflow.streams.retry.Backoff;
import dev.orderflow.streams.retry.Envelope;
import dev.orderflow.streams.topology.Group;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.topology.StreamKeys;
import dev.orderflow.streams.topology.Topology;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jboss.logging.MDC;

/** Commits each kind of {@link Outcome} with one script, which checks ownership first and acknowledges last. */
final class OutcomeCommitter {
    private static final Script ACKNOWLEDGE = Script.load(OutcomeCommitter.class, "streams/acknowledge-entries");
    private static final Script POSTPONE = Script.load(OutcomeCommitter.class, "streams/postpone-entries");
    private static final Script DEAD_LETTER = Script.load(OutcomeCommitter.class, "streams/dead-letter-entries");
    private static final RateLimitedLog LOG = new RateLimitedLog(OutcomeCommitter.class);
    private static final int MAX_CAUSE_LENGTH = 1_000;

    private record Row(Delivery delivery, List<String> args) {}

    private final Redis redis;
    private final Topology topology;
    private final EventCommitter events;
    private final ConsumerSettings settings;
    private final String subjectField;
    private final Batcher<StreamPartition, Row, Boolean> acknowledgements;
    private final Batcher<StreamPartition, Row, Boolean> postponements;
    private final Batcher<StreamPartition, Row, Boolean> schedulings;
    private final Batcher<StreamPartition, Row, Boolean> deadLetters;

    OutcomeCommitter(
            Redis redis, Topology topology, EventCommitter events, ConsumerSettings settings, String subjectField) {
        this.redis = redis;
        this.topology = topology;
        this.events = events;
        this.settings = settings;
        this.subjectField = subjectField;
        this.acknowledgements = batcher(ACKNOWLEDGE, streamPartition -> List.of());
        this.postponements = batcherInto(StreamKeys::backoff);
        this.schedulings = batcherInto(StreamKeys::scheduled);
        this.deadLetters =
                batcher(DEAD_LETTER, streamPartition -> List.of(StreamKeys.deadLetters(streamPartition.partition())));
    }

    Future<Void> commit(Delivery delivery, Outcome outcome, Supplier<Future<?>> undo) {
        if (outcome instanceof Outcome.Emit emit) {
            return emit(delivery, emit, undo);
        }
        if (outcome instanceof Outcome.Done done) {
            return acknowledgements
                    .submit(delivery.streamPartition(), new Row(delivery, List.of()))
                    .compose(owned -> owned ? countHandled(delivery, done.repeat()) : succeededFuture());
        }
        if (outcome instanceof Outcome.Postpone postpone) {
            return postponements
                    .submit(delivery.streamPartition(), dueAfter(delivery, postpone.delay(), Duration.ZERO, ""))
                    .mapEmpty();
        }
        if (outcome instanceof Outcome.Schedule schedule) {
            return schedulings
                    .submit(delivery.streamPartition(), dueAfter(delivery, schedule.delay(), Duration.ZERO, ""))
                    .mapEmpty();
        }
        return deadLetter(delivery, ((Outcome.Fail) outcome).cause());
    }

    /**
     * The limit is a time and not a number of tries, so that a short outage does not use it up. That time is the sum of
     * the tries and their delays, so neither a clock that jumps nor a consumer that was down adds to it.
     */
    Future<Void> retry(Delivery delivery, Throwable failure, Duration took) {
        EntryContext context = delivery.context();
        Duration failingFor = context.failingFor().plus(took);
        if (failingFor.compareTo(settings.retryMaxAge()) > 0) {
            return deadLetter(delivery, "Still failing after " + Causes.of(failingFor) + ": " + Causes.of(failure));
        }
        Duration delay = delayAfter(failure, context.attempt());
        return postponements
                .submit(
                        delivery.streamPartition(),
                        dueAfter(delivery, delay, failingFor.plus(delay), Causes.of(failure)))
                .onSuccess(owned -> {
                    if (owned) {
                        delivery.streamPartition().meters.retried().increment();
                        warn(delivery, failure.getClass().getName(), "failed and will be tried again: " + failure);
                    }
                })
                .mapEmpty();
    }

    Future<Void> deadLetter(Delivery delivery, String cause) {
        return deadLetter(delivery, delivery.context().attempt(), cause);
    }

    /** For an entry that was not run this time, so that this delivery is no attempt. */
    Future<Void> deadLetterUnrun(Delivery delivery, String cause) {
        return deadLetter(delivery, delivery.context().attempt() - 1, cause);
    }

    private Future<Void> emit(Delivery delivery, Outcome.Emit emit, Supplier<Future<?>> undo) {
        Future<EventCommitter.Result> committed;
        try {
            committed = events.commit(delivery, emit.next());
        } catch (IllegalArgumentException unfit) {
            return deadLetter(delivery, "Its next event cannot be added: " + unfit.getMessage());
        }
        return committed.compose(result -> switch (result) {
            case APPLIED -> countHandled(delivery, emit.repeat());
            case OVERTAKEN -> countHandled(delivery, true);
            case NOT_OWNED -> succeededFuture();
            case NO_SUBJECT ->
                undo.get()
                        .compose(undone ->
                                deadLetter(delivery, "Its " + subjectField + " names nothing that is stored"));
        });
    }

    private static Row dueAfter(Delivery delivery, Duration delay, Duration failingFor, String error) {
        EntryContext context = delivery.context();
        List<String> args = new ArrayList<>(List.of(Long.toString(delay.toMillis())));
        args.addAll(new Envelope(
                        context.stream(), context.entryId(), context.attempt(), failingFor, context.replayed(), error)
                .values());
        return new Row(delivery, args);
    }

    private Future<Void> deadLetter(Delivery delivery, int attempts, String fullCause) {
        EntryContext context = delivery.context();
        String cause = fullCause.substring(0, Math.min(fullCause.length(), MAX_CAUSE_LENGTH));
        List<String> args = List.of(
                context.stream(),
                context.entryId(),
                Integer.toString(attempts),
                cause,
                Integer.toString(EntrySize.MAX_BYTES));
        return deadLetters
                .submit(delivery.streamPartition(), new Row(delivery, args))
                .onSuccess(owned -> {
                    if (owned) {
                        delivery.streamPartition().meters.deadLettered().increment();
                        warn(delivery, "dead letter", "is now a dead letter: " + cause);
                    }
                })
                .mapEmpty();
    }

    private Duration delayAfter(Throwable failure, int attempt) {
        Duration backoff = Backoff.delay(attempt, settings.retryMaxDelay(), ThreadLocalRandom.current());
        return failure instanceof TemporaryFailure temporary
                ? Backoff.atLeast(temporary.leastDelay(), backoff, settings.retryMaxAge())
                : backoff;
    }

    private static Future<Void> countHandled(Delivery delivery, boolean repeat) {
        delivery.streamPartition().meters.handled().increment();
        if (repeat) {
            delivery.streamPartition().meters.deduplicated().increment();
        }
        return succeededFuture();
    }

    private void warn(Delivery delivery, String topic, String what) {
        String subject = delivery.fields.get(subjectField);
        redis.loop().runWithOwnLocals(() -> {
            MDC.put(subjectField, requireNonNullElse(subject, "none"));
            LOG.warn(
                    delivery.streamPartition().group.name() + " " + topic,
                    "Entry " + delivery + (subject == null ? " " : " (" + subjectField + " " + subject + ") ") + what);
            MDC.remove(subjectField);
        });
    }

    private Batcher<StreamPartition, Row, Boolean> batcherInto(BiFunction<Group, Partition, String> sortedSet) {
        return batcher(
                POSTPONE,
                streamPartition -> List.of(
                        sortedSet.apply(streamPartition.group, streamPartition.partition()),
                        StreamKeys.tally(streamPartition.group.retryStream(), streamPartition.partition())));
    }

    /** Its results tell whether the consumer still owned each entry. */
    private Batcher<StreamPartition, Row, Boolean> batcher(
            Script script, Function<StreamPartition, List<String>> moreKeys) {
        return new Batcher<>(redis.loop(), (streamPartition, rows) -> {
            ScriptCall call = streamPartition.addConsumer(
                    script.call(), rows.stream().map(Row::delivery).toList());
            moreKeys.apply(streamPartition).forEach(call::key);
            rows.forEach(row -> call.arg(row.delivery().id()).args(row.args()));
            // If a failover undoes this, the entry is pending again and is simply handled once more.
            return redis.send(call)
                    .recover(failure ->
                            WrongTypes.renameAndFail(redis, topology.typeByKey(streamPartition.partition()), failure))
                    .map(reply -> Replies.list(reply, Response::toBoolean));
        });
    }
}
