package dev.orderflow.streams.connector;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.orderflow.streams.EntryContext;
import dev.orderflow.streams.Outcome;
import dev.orderflow.streams.PermanentFailure;
import dev.orderflow.streams.entry.NewEntry;
import dev.orderflow.streams.redis.EventLoop;
import io.opentelemetry.api.trace.Span;
import io.smallrye.common.vertx.VertxContext;
import io.smallrye.reactive.messaging.TracingMetadata;
import io.smallrye.reactive.messaging.providers.locals.LocalContextMetadata;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.Metadata;

/**
 * An entry that the application has been given as a message. It travels in the metadata of that message and of those
 * made from it. Outgoing channels leave their results here, and the acknowledgement makes them the entry's outcome.
 */
final class OpenEntry {
    final long givenAt = System.nanoTime();

    private final EventLoop loop;
    private final EntryContext context;
    private final Promise<Outcome> outcome = Promise.promise();
    private final List<NewEntry> results = new ArrayList<>();
    private final AtomicBoolean acknowledged = new AtomicBoolean();

    /** The acknowledgement, and whatever else {@link #hold} has added. */
    private int awaited = 1;

    OpenEntry(EventLoop loop, EntryContext context) {
        this.loop = loop;
        this.context = context;
    }

    static Optional<OpenEntry> of(Message<?> message) {
        return message.getMetadata().get(OpenEntry.class);
    }

    /** The entry whose method is running on this thread. */
    static Optional<OpenEntry> current() {
        return Optional.ofNullable(Vertx.currentContext())
                .filter(VertxContext::isDuplicatedContext)
                .map(running -> running.getLocal(OpenEntry.class));
    }

    /** Its method is called on the given context, which no other message has. */
    Message<?> toMessage(Object payload, Span span, Context own) {
        own.putLocal(OpenEntry.class, this);
        Metadata metadata = Metadata.of(this, context, new LocalContextMetadata(own));
        if (span.getSpanContext().isValid()) {
            metadata = metadata.with(TracingMetadata.withCurrent(
                    io.opentelemetry.context.Context.root().with(span)));
        }
        return Message.of(
                payload,
                metadata,
                () -> {
                    if (!acknowledged.getAndSet(true)) {
                        release();
                    }
                    return completedFuture(null);
                },
                failure -> {
                    fail(failure);
                    return completedFuture(null);
                });
    }

    String stream() {
        return context.stream();
    }

    Future<Outcome> outcome() {
        return outcome.future();
    }

    /** False if the entry has been acknowledged already. The results of one that has failed are dropped with it. */
    synchronized boolean add(List<NewEntry> more) {
        if (awaited > 0) {
            results.addAll(more);
        }
        return awaited > 0;
    }

    /** For a send that its method may not wait for. If that fails, so does the entry. */
    void commitOnlyAfter(Future<?> send) {
        if (hold()) {
            send.onSuccess(sent -> release()).onFailure(this::fail);
        }
    }

    /** Keeps the entry from being committed until {@link #release}. False if that is too late. */
    synchronized boolean hold() {
        if (awaited > 0) {
            awaited++;
        }
        return awaited > 0;
    }

    /** It takes effect in the loop's next turn, when every outgoing channel of a method has seen the message. */
    void release() {
        loop.later(() -> {
            if (releaseNow()) {
                outcome.tryComplete(results.isEmpty() ? Outcome.done() : Outcome.emit(results));
            }
        });
    }

    void fail(Throwable failure) {
        Throwable cause = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(10)
                .filter(PermanentFailure.class::isInstance)
                .findFirst()
                .orElse(failure);
        loop.run(() -> outcome.tryFail(cause));
    }

    private synchronized boolean releaseNow() {
        return --awaited == 0;
    }
}
