package dev.orderflow.streams.connector;

import dev.orderflow.streams.PermanentFailure;
import dev.orderflow.streams.Publisher;
import dev.orderflow.streams.entry.NewEntry;
import dev.orderflow.streams.entry.Traceparent;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.PeriodicTask;
import dev.orderflow.streams.redis.RateLimitedLog;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.trim.Trimmer;
import io.opentelemetry.api.trace.Span;
import io.smallrye.reactive.messaging.TracingMetadata;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Flow;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.jspecify.annotations.Nullable;

/** Adds messages to a stream. The result of an incoming entry is left with that entry, to be added by its commit. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is to be done about a message whose acknowledgement fails.
final class OutgoingChannel implements Flow.Subscriber<Message<?>> {
    private static final RateLimitedLog LOG = new RateLimitedLog(OutgoingChannel.class);
    private static final int MAX_SENDING = 256;
    private static final Duration TRIM_EVERY = Duration.ofSeconds(3);

    final String name;
    final String stream;

    private final Redis redis;
    private final Publisher publisher;
    private final int keep;
    private final boolean traced;
    private final Duration drain;
    private final boolean fromEmitter;
    private final Set<Future<?>> sending = ConcurrentHashMap.newKeySet();
    private volatile Flow.@Nullable Subscription subscription;
    private volatile boolean stopped;
    private volatile boolean sourceFailed;
    private @Nullable PeriodicTask trimming;

    OutgoingChannel(ChannelSettings given, RedisStreams streams, boolean fromEmitter) {
        this.name = given.channel();
        this.stream = given.stream();
        this.keep = given.keep(ChannelSettings.KEEP_ALL);
        this.traced = given.isTraced() && streams.isTracing();
        this.drain = given.drain();
        this.redis = streams.redis();
        this.publisher = new Publisher(redis);
        this.fromEmitter = fromEmitter;
    }

    void start() {
        if (keep != ChannelSettings.KEEP_ALL) {
            trimming = PeriodicTask.start(
                    redis.loop(),
                    "trim",
                    TRIM_EVERY,
                    () -> Trimmer.trim(redis, stream, Partition.plain(stream), "", keep));
        }
    }

    /** Completes when what has been sent so far is in Redis, or has had its time. */
    Future<Void> stop() {
        if (trimming != null) {
            trimming.stop();
        }
        return Future.any(
                        Future.join(List.copyOf(sending)).otherwiseEmpty(),
                        redis.loop().sleep(drain))
                .andThen(either -> stopped = true)
                .mapEmpty();
    }

    /** A source that has failed sends nothing more until the application is started again. */
    boolean isAlive() {
        return !sourceFailed;
    }

    /** An emitter's messages never wait in its buffer, so each arrives on its sender's thread. */
    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        this.subscription = subscription;
        subscription.request(fromEmitter ? Long.MAX_VALUE : MAX_SENDING);
    }

    @Override
    public void onNext(Message<?> message) {
        List<NewEntry> entries;
        try {
            entries = entriesOf(message);
        } catch (IllegalArgumentException unfit) {
            var failure = new PermanentFailure("Its result cannot be added to " + stream + ": " + unfit.getMessage());
            OpenEntry.current().filter(sender -> fromEmitter).ifPresent(sender -> sender.fail(failure));
            finish(message, failure);
            return;
        }
        Optional<OpenEntry> origin = OpenEntry.of(message).filter(entry -> redis.isSameSlot(entry.stream(), stream));
        if (origin.isPresent() && origin.get().add(entries)) {
            finish(message, null);
            return;
        }
        Future<?> sent = Futures.each(entries, this::send);
        if (fromEmitter) {
            OpenEntry.current().ifPresent(entry -> entry.commitOnlyAfter(sent));
        }
        sending.add(sent);
        sent.onComplete(result -> {
            sending.remove(sent);
            finish(message, result.cause());
        });
    }

    @Override
    public void onError(Throwable failure) {
        sourceFailed = true;
        LOG.warn("ended " + name, "The source of the channel " + name + " has failed: " + failure);
    }

    @Override
    public void onComplete() {}

    private List<NewEntry> entriesOf(Message<?> message) {
        String traceparent = traced ? traceparentOf(message) : null;
        Object payload = message.getPayload();
        if (payload instanceof List<?> events) {
            return events.stream()
                    .map(event -> NewEntry.of(stream, event, traceparent))
                    .toList();
        }
        return payload == null ? List.of() : List.of(NewEntry.of(stream, payload, traceparent));
    }

    private static @Nullable String traceparentOf(Message<?> message) {
        return TracingMetadata.fromMessage(message)
                .map(TracingMetadata::getCurrentContext)
                .map(context -> Traceparent.of(Span.fromContext(context)))
                .orElse(null);
    }

    /** An emitter's caller is told of a failure. Other sources have nobody to tell, so they wait for Redis. */
    private Future<String> send(NewEntry entry) {
        return Futures.retryUntilAccepted(
                redis.loop(), "add to " + stream, () -> !fromEmitter && !stopped, () -> publisher.publish(entry));
    }

    private void finish(Message<?> message, @Nullable Throwable failure) {
        if (failure == null) {
            message.ack();
        } else {
            LOG.warn("send " + name, "Could not send a message of the channel " + name + ": " + failure);
            message.nack(failure);
        }
        Flow.Subscription source = subscription;
        if (source != null && !fromEmitter && !stopped) {
            source.request(1);
        }
    }
}
