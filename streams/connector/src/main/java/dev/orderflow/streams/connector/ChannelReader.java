package dev.orderflow.streams.connector;

import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.streams.EntryContext;
import dev.orderflow.streams.Outcome;
import dev.orderflow.streams.consumer.GroupConsumer;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.PeriodicTask;
import io.opentelemetry.api.trace.Span;
import io.smallrye.mutiny.helpers.Subscriptions;
import io.vertx.core.Future;
import io.vertx.core.impl.ContextInternal;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeoutException;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Gives one subscriber as many entries as it asks for, and keeps their deadlines. Its state is for the loop only. */
final class ChannelReader implements Flow.Subscription {
    private static final Logger LOG = Logger.getLogger(ChannelReader.class);
    private static final Duration CHECK_EVERY = Duration.ofMillis(400);

    private final IncomingChannel channel;
    private final Flow.Subscriber<? super Message<?>> subscriber;
    private final EventLoop loop;

    /** If channels shared one context, a slow blocking method would hold up those of all the others. */
    private final ContextInternal calls;

    /** Oldest first. */
    private final Set<OpenEntry> open = new LinkedHashSet<>();

    /** What the subscriber has asked for and not been given, and how much of that the consumer has been asked for. */
    private long wanted;

    private int passedOn;
    private long progressAt = System.nanoTime();
    private boolean overdue;
    private boolean stopped;
    private Future<?> left = succeededFuture();
    private @Nullable PeriodicTask deadlines;
    private volatile @Nullable GroupConsumer consumer;
    private volatile boolean hung;

    ChannelReader(IncomingChannel channel, Flow.Subscriber<? super Message<?>> subscriber) {
        this.channel = channel;
        this.subscriber = subscriber;
        this.loop = channel.redis.loop();
        this.calls = loop.newContext();
    }

    void start() {
        loop.run(() -> {
            if (!stopped) {
                deadlines = PeriodicTask.start(loop, "check deadlines", CHECK_EVERY, this::checkDeadlines);
                askForMore();
            }
        });
    }

    @Override
    public void request(long messages) {
        loop.run(() -> {
            wanted = Subscriptions.add(wanted, messages);
            overdue = false;
            hung = false;
            askForMore();
        });
    }

    @Override
    public void cancel() {
        stop().onComplete(either -> channel.forget(this));
    }

    Future<Void> stop() {
        return loop.call(() -> {
            stopped = true;
            if (deadlines != null) {
                deadlines.stop();
            }
            leaveGroup();
            return left.mapEmpty();
        });
    }

    boolean isAlive() {
        GroupConsumer reading = consumer;
        return !hung && (reading == null || reading.isAlive());
    }

    private void askForMore() {
        int more = (int) Math.min(wanted, (long) channel.maxInFlight - open.size()) - passedOn;
        if (more > 0 && deadlines != null && !stopped) {
            GroupConsumer reading = consumer;
            if (reading == null) {
                reading = channel.startConsumer(this::give);
                consumer = reading;
            }
            passedOn += more;
            reading.request(more);
        }
    }

    private Future<Outcome> give(IncomingChannel.Decoded decoded, EntryContext context) {
        wanted--;
        passedOn--;
        var entry = new OpenEntry(loop, context);
        open.add(entry);
        entry.outcome().onComplete(ended -> close(entry));
        ContextInternal own = calls.duplicate();
        Span span = channel.startSpan(decoded.fields(), context, entry.outcome());
        own.dispatch(entry.toMessage(decoded.payload(), span, own), subscriber::onNext);
        return entry.outcome();
    }

    private void close(OpenEntry entry) {
        if (!open.isEmpty() && open.iterator().next() == entry) {
            progressAt = System.nanoTime();
        }
        open.remove(entry);
        askForMore();
    }

    /**
     * A message may wait in a buffer for a method that takes one at a time. So its time counts only from when the one
     * before it was finished.
     */
    private Future<?> checkDeadlines() {
        long lateBefore = System.nanoTime() - channel.deadline.toNanos();
        if (progressAt - lateBefore > 0) {
            return succeededFuture();
        }
        List<OpenEntry> late =
                open.stream().filter(entry -> entry.givenAt - lateBefore < 0).toList();
        late.forEach(open::remove);
        late.forEach(entry ->
                entry.fail(new TimeoutException("It was not acknowledged within its deadline of " + channel.deadline)));
        overdue |= !late.isEmpty();
        if (wanted == 0 && open.isEmpty() && consumer != null) {
            // It is hung or paused, and must not keep what was read ahead from other consumers.
            leaveGroup();
            hung = overdue;
            if (hung) {
                LOG.errorf("The method for %s is past its deadline. Nothing is read until it returns.", channel.name);
            }
        }
        return succeededFuture();
    }

    private void leaveGroup() {
        GroupConsumer reading = consumer;
        if (reading != null) {
            consumer = null;
            left = reading.stop(channel.drain);
        }
    }
}
