package dev.orderflow.streams.connector;

import dev.orderflow.streams.EntryContext;
import dev.orderflow.streams.Handler;
import dev.orderflow.streams.consumer.ConsumerSettings;
import dev.orderflow.streams.consumer.EntrySpans;
import dev.orderflow.streams.consumer.GroupConsumer;
import dev.orderflow.streams.consumer.Telemetry;
import dev.orderflow.streams.entry.RecordFields;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Redis;
import io.opentelemetry.api.trace.Span;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Flow;
import java.util.function.Function;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.jboss.logging.Logger;

/** A stream and a group, as a source of messages. Each subscriber is a consumer in that group. */
final class IncomingChannel implements Flow.Publisher<Message<?>> {
    private static final Logger LOG = Logger.getLogger(IncomingChannel.class);

    record Decoded(Map<String, String> fields, Object payload) {}

    final Redis redis;
    final String name;
    final String stream;
    final int maxInFlight;
    final Duration deadline;
    final Duration drain;

    private final String group;
    private final ConsumerSettings settings;
    private final Telemetry telemetry;
    private final boolean traced;
    private final EntrySpans spans;
    private final List<ChannelReader> readers = new CopyOnWriteArrayList<>();
    private final Promise<Void> started = Promise.promise();
    private volatile Function<Map<String, String>, Object> payload = fields -> fields;

    IncomingChannel(ChannelSettings given, RedisStreams streams) {
        this.redis = streams.redis();
        this.name = given.channel();
        this.stream = given.stream();
        this.group = given.group();
        this.maxInFlight = given.maxInFlight();
        this.deadline = given.deadline();
        this.drain = given.drain();
        this.settings = given.consumer();
        given.checked("group", () -> GroupConsumer.builder(redis, group));
        this.traced = given.isTraced() && streams.isTracing();
        Telemetry applications = streams.telemetry();
        // The spans are made here and not in the library, because the message must carry them.
        this.telemetry = new Telemetry(applications.meters(), Telemetry.none().tracer());
        this.spans = new EntrySpans(applications.tracer(), "id");
    }

    @Override
    public void subscribe(Flow.Subscriber<? super Message<?>> subscriber) {
        var reader = new ChannelReader(this, subscriber);
        readers.add(reader);
        subscriber.onSubscribe(reader);
        started.future().onSuccess(now -> reader.start());
    }

    /** Nothing is read before this, so an application that fails to start takes no entries. */
    void start() {
        LOG.infof(
                "Reading %s as %s in the group %s. %s",
                stream,
                settings.name(),
                group,
                settings.keep() == ChannelSettings.KEEP_ALL
                        ? "It is not trimmed."
                        : "Entries that all its groups have finished are trimmed down to " + settings.keep() + ".");
        started.complete();
    }

    Future<Void> stop() {
        return Futures.each(readers, ChannelReader::stop).mapEmpty();
    }

    boolean isAlive() {
        return readers.stream().allMatch(ChannelReader::isAlive);
    }

    boolean competesWith(IncomingChannel other) {
        return !name.equals(other.name) && stream.equals(other.stream) && group.equals(other.group);
    }

    void forget(ChannelReader reader) {
        readers.remove(reader);
    }

    GroupConsumer startConsumer(Handler<Decoded> handler) {
        return GroupConsumer.builder(redis, group)
                .read(
                        stream,
                        (fields, context) -> new Decoded(fields, payload.apply(fields)),
                        (decoded, context) -> handler.handle((Decoded) decoded, withDeadline(context)))
                .onDemand()
                .settings(settings)
                .telemetry(telemetry)
                .start();
    }

    /** For a channel whose one reader takes this record. It saves the detour through {@link RecordConverter}. */
    void readAs(Class<? extends Record> type) {
        payload = fields -> RecordFields.read(fields, type);
    }

    Span startSpan(Map<String, String> fields, EntryContext context, Future<?> handling) {
        return traced ? spans.start(group, fields, context, handling) : Span.getInvalid();
    }

    private EntryContext withDeadline(EntryContext context) {
        return new EntryContext(
                stream,
                context.partition(),
                context.entryId(),
                context.attempt(),
                context.failingFor(),
                context.replayed(),
                deadline);
    }
}
