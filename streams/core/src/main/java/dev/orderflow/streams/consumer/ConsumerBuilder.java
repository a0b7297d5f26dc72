package dev.orderflow.streams.consumer;

import dev.orderflow.streams.BlockingHandler;
import dev.orderflow.streams.EventDecoder;
import dev.orderflow.streams.Handler;
import dev.orderflow.streams.Handlers;
import dev.orderflow.streams.entry.RecordFields;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.topology.Group;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.topology.Topology;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says what a {@link GroupConsumer} reads and does. All but {@link #handle} or {@link #handleBlocking} is optional. */
public final class ConsumerBuilder {
    final Redis redis;
    Handler<Object> handler = new Handlers();
    EventDecoder decoder = (fields, context) -> fields;
    EventCommitter committer;
    ConsumerSettings settings = ConsumerSettings.defaults();
    Telemetry telemetry = Telemetry.none();
    String subjectField = "id";
    long initialDemand = Long.MAX_VALUE / 2;

    private final String groupName;
    private List<Partition> partitions = List.of();
    private @Nullable String stream;
    private @Nullable String nextStream;
    private @Nullable Topology topology;

    ConsumerBuilder(Redis redis, String groupName) {
        if (groupName.isBlank() || groupName.contains("{") || groupName.contains("}")) {
            throw new IllegalArgumentException(
                    "\"" + groupName + "\" cannot name a group: it is blank, or has braces.");
        }
        this.redis = redis;
        this.groupName = groupName;
        this.committer = new NextStreamCommitter(redis, null);
    }

    /** Reads the stream's entries as records of this type. */
    public <R extends Record> ConsumerBuilder handle(String stream, Class<R> type, Handler<R> handler) {
        return read(stream, (fields, context) -> RecordFields.read(fields, type), new Handlers().on(type, handler));
    }

    public <R extends Record> ConsumerBuilder handleBlocking(String stream, Class<R> type, BlockingHandler<R> handler) {
        return handle(stream, type, new Handlers().onBlocking(type, handler)::handle);
    }

    /** Reads the stream with a decoder of your own. */
    public ConsumerBuilder read(String stream, EventDecoder decoder, Handler<Object> handler) {
        if (this.stream != null) {
            throw new IllegalStateException("This consumer reads " + this.stream + ". Build another for " + stream);
        }
        this.stream = stream;
        List<String> own = new Group(groupName, List.of(stream)).allStreams();
        this.decoder = (fields, context) -> {
            // Partitioned streams that one group reads share its retries.
            if (!own.contains(context.stream())) {
                throw new EventDecoder.UnknownEvent("this consumer does not read the stream " + context.stream());
            }
            return decoder.decode(fields, context);
        };
        this.handler = handler;
        return this;
    }

    /** For streams with several types of event. The group reads the streams that the topology gives it. */
    public ConsumerBuilder handleAll(Topology topology, EventDecoder decoder, Handler<Object> handler) {
        this.topology = topology;
        this.decoder = decoder;
        this.handler = handler;
        return this;
    }

    /** The stream that the record, or the list of records, of an {@code Outcome.emit} is added to. */
    public ConsumerBuilder emitTo(String stream) {
        this.nextStream = stream;
        return commitWith(new NextStreamCommitter(redis, stream));
    }

    /** In place of {@link #emitTo}, for a commit that changes keys of your own as well. */
    public ConsumerBuilder commitWith(EventCommitter committer) {
        this.committer = committer;
        return this;
    }

    /**
     * Splits the streams into keys such as {@code stream:uploads:{0.0}}. Every publisher and consumer of a stream must
     * use the same number. By default a stream's name is its whole key.
     */
    public ConsumerBuilder partitions(int count) {
        this.partitions = Partition.spread(count);
        return this;
    }

    /** Calls the handler only as often as {@link GroupConsumer#request} has asked for. */
    public ConsumerBuilder onDemand() {
        this.initialDemand = 0;
        return this;
    }

    public ConsumerBuilder settings(ConsumerSettings settings) {
        this.settings = settings;
        return this;
    }

    public ConsumerBuilder telemetry(Telemetry telemetry) {
        this.telemetry = telemetry;
        return this;
    }

    /** The field that says what an entry is about, for logs and traces. The default is {@code id}. */
    public ConsumerBuilder subjectField(String name) {
        this.subjectField = name;
        return this;
    }

    /** Creates the streams and the group where they are missing, and begins to read. It does not wait for Redis. */
    public GroupConsumer start() {
        if (stream != null && nextStream != null && partitions.isEmpty()) {
            redis.requireSameSlot(stream, nextStream);
        }
        var consumer = new GroupConsumer(this);
        consumer.start();
        return consumer;
    }

    /** What {@code DeadLetters} and {@code StreamInspector} need to find this consumer's keys. */
    public Topology topology() {
        if (topology != null) {
            return topology;
        }
        if (stream == null) {
            throw new IllegalStateException("The group " + groupName + " has no stream to read");
        }
        return new Topology(
                partitions.isEmpty() ? List.of(Partition.plain(stream)) : partitions,
                List.of(new Group(groupName, List.of(stream))));
    }

    Group group() {
        return topology().groups().stream()
                .filter(group ->
                        group.name().equals(groupName) && !group.streams().isEmpty())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The group " + groupName + " has no stream to read"));
    }
}
