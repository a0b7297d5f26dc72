package dev.orderflow.streams.consumer;

import dev.orderflow.streams.entry.NewEntry;
import dev.orderflow.streams.redis.Batcher;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.redis.WrongTypes;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.topology.StreamKeys;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Adds what a handler emits to the next stream, in the partition that its entry came from. That is a record, a
 * {@link NewEntry} that names its own stream, or a list of these.
 */
final class NextStreamCommitter implements EventCommitter {
    private static final int MAX_EVENTS = 1_000;
    private static final Script EMIT = Script.load(NextStreamCommitter.class, "streams/emit-entries");

    private record Row(Delivery delivery, List<NewEntry> entries) {}

    private final Redis redis;
    private final @Nullable String nextStream;
    private final Batcher<StreamPartition, Row, Result> commits;

    NextStreamCommitter(Redis redis, @Nullable String nextStream) {
        this.redis = redis;
        this.nextStream = nextStream;
        this.commits = new Batcher<>(redis.loop(), this::send);
    }

    @Override
    public Future<Result> commit(Delivery delivery, Object next) {
        List<?> events = next instanceof List<?> several ? several : List.of(next);
        if (events.size() > MAX_EVENTS) {
            throw new IllegalArgumentException("one entry may lead to at most " + MAX_EVENTS + " events");
        }
        List<NewEntry> entries = new ArrayList<>(events.size());
        events.forEach(event -> entries.add(toEntry(delivery, event)));
        return commits.submit(delivery.streamPartition(), new Row(delivery, entries));
    }

    private NewEntry toEntry(Delivery delivery, Object event) {
        if (event instanceof NewEntry entry) {
            StreamPartition from = delivery.streamPartition();
            redis.requireSameSlot(from.key, keyOf(entry.stream(), from.partition()));
            return entry;
        }
        if (nextStream == null) {
            throw new IllegalArgumentException("the consumer has no emitTo stream");
        }
        return NewEntry.of(nextStream, event, delivery.traceparent());
    }

    private Future<List<Result>> send(StreamPartition from, List<Row> rows) {
        ScriptCall call =
                from.addConsumer(EMIT.call(), rows.stream().map(Row::delivery).toList());
        List<String> streams = rows.stream()
                .flatMap(row -> row.entries().stream().map(NewEntry::stream))
                .distinct()
                .toList();
        streams.forEach(stream -> call.key(keyOf(stream, from.partition())));
        for (Row row : rows) {
            call.arg(row.delivery().id()).arg(row.entries().size());
            row.entries()
                    .forEach(entry ->
                            call.arg(streams.indexOf(entry.stream()) + 1L).packed(entry.fields()));
        }
        return redis.send(call)
                .recover(failure -> from.partition().isPlain()
                        ? Future.failedFuture(failure)
                        : WrongTypes.renameAndFail(redis, typeByKey(streams, from.partition()), failure))
                .map(reply -> Replies.list(reply, result -> Result.valueOf(result.toString())));
    }

    private static Map<String, String> typeByKey(List<String> streams, Partition partition) {
        return streams.stream().collect(Collectors.toMap(stream -> keyOf(stream, partition), stream -> "stream"));
    }

    private static String keyOf(String stream, Partition partition) {
        return partition.isPlain() ? stream : StreamKeys.stream(stream, partition);
    }
}
