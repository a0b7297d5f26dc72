package dev.orderflow.streams.consumer;

import dev.orderflow.streams.entry.EntrySize;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds what a handler emits to the next stream, in the partition that its entry came from. That is a record, a
 * {@link NewEntry} that names its own stream, or a list of these.
 */
final class NextStreamCommitter implements EventCommitter {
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
        if (events.size() > EntrySize.MAX_RESULTS) {
            throw new IllegalArgumentException("one entry may lead to at most " + EntrySize.MAX_RESULTS + " events");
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
        call.packed(rows.stream().map(row -> row.delivery().id()).toList());
        Map<String, String> typeByKey = new HashMap<>();
        for (Row row : rows) {
            for (NewEntry entry : row.entries()) {
                String key = keyOf(entry.stream(), from.partition());
                typeByKey.put(key, "stream");
                List<String> event = new ArrayList<>(entry.fields().size() + 2);
                event.add(row.delivery().id());
                event.add(key);
                event.addAll(entry.fields());
                call.packed(event);
            }
        }
        typeByKey.keySet().forEach(call::key);
        return redis.send(call)
                .recover(failure -> from.partition().isPlain()
                        ? Future.failedFuture(failure)
                        : WrongTypes.renameAndFail(redis, typeByKey, failure))
                .map(reply -> Set.copyOf(Replies.strings(reply)))
                .map(notOwned -> rows.stream()
                        .map(row -> notOwned.contains(row.delivery().id()) ? Result.NOT_OWNED : Result.APPLIED)
                        .toList());
    }

    private static String keyOf(String stream, Partition partition) {
        return partition.isPlain() ? stream : StreamKeys.stream(stream, partition);
    }
}
