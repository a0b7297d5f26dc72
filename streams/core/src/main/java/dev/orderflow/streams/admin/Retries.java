package dev.orderflow.streams.admin;

import dev.orderflow.streams.entry.EntrySize;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.retry.Envelope;
import dev.orderflow.streams.topology.Group;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.topology.StreamKeys;
import dev.orderflow.streams.topology.Topology;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Lists the entries that wait for a retry. */
public final class Retries {
    private static final Script LIST = Script.load(Retries.class, "streams/list-waiting");

    private final Redis redis;
    private final Topology topology;

    public Retries(Redis redis, Topology topology) {
        this.redis = redis;
        this.topology = topology;
    }

    /** Those of the group that are due first. */
    public Future<List<Retry>> dueFirst(Group group, int limit) {
        int mostBytes = EntrySize.shareOfPage(limit, topology.partitions().size());
        return Futures.each(topology.partitions(), partition -> {
                    String key = StreamKeys.backoff(group, partition);
                    return read(key, group, listing(key, group, partition, limit, mostBytes));
                })
                .map(pages -> pages.stream()
                        .flatMap(List::stream)
                        .sorted(Comparator.comparingDouble(Retry::dueInSeconds))
                        .limit(limit)
                        .toList());
    }

    /** The retries and scheduled entries of any group that have this value in this field. */
    public Future<List<Retry>> about(Partition partition, String field, String value, int amongFirst) {
        List<Future<List<Retry>>> sets = new ArrayList<>();
        for (Group group : topology.groups()) {
            for (String key : List.of(StreamKeys.backoff(group, partition), StreamKeys.scheduled(group, partition))) {
                ScriptCall listing = listing(key, group, partition, amongFirst, EntrySize.SHOWN_BYTES);
                sets.add(read(key, group, listing.arg(field).arg(value)));
            }
        }
        return Futures.each(sets, set -> set)
                .map(found -> found.stream().flatMap(List::stream).toList());
    }

    private static ScriptCall listing(String key, Group group, Partition partition, int count, int mostBytes) {
        return LIST.call()
                .key(key)
                .key(StreamKeys.tally(group.retryStream(), partition))
                .arg(count)
                .arg(mostBytes);
    }

    private Future<List<Retry>> read(String key, Group group, ScriptCall listing) {
        return redis.send(listing)
                .map(rows -> Replies.list(rows, row -> {
                    Response stored = row.get(1);
                    int split = Envelope.length(Replies.strings(stored));
                    Envelope envelope = Envelope.read("", "", Replies.fields(stored, 0, split));
                    return new Retry(
                            key,
                            group.name(),
                            envelope.stream(),
                            envelope.entryId(),
                            envelope.attempts(),
                            envelope.lastError().isEmpty() ? null : envelope.lastError(),
                            row.get(0).toLong() / 1000.0,
                            Replies.fields(stored, split, stored.size()));
                }));
    }
}
