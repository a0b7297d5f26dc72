package dev.orderflow.streams.topology;

import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.redis.WrongTypes;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Every partition and group of a store. */
public record Topology(List<Partition> partitions, List<Group> groups) {
    private static final Script CREATE = Script.load(Topology.class, "streams/create-groups");

    private static final Logger LOG = Logger.getLogger(Topology.class);

    public List<String> streams() {
        return groups.stream()
                .flatMap(group -> group.allStreams().stream())
                .distinct()
                .toList();
    }

    /**
     * Creates whatever is missing. Every service does this for all groups, not only its own, so that entries are kept
     * for a service that has never run.
     */
    public Future<Void> create(Redis redis) {
        return Futures.each(
                        partitions,
                        partition -> WrongTypes.rename(redis, typeByKey(partition))
                                .compose(renamed -> Futures.each(streams(), name -> create(redis, name, partition))))
                .mapEmpty();
    }

    /** The same, with those of the groups whose names it lacks. */
    public Topology with(List<Group> more) {
        Stream<Group> added = more.stream().filter(group -> group(group.name()).isEmpty());
        return new Topology(partitions, Stream.concat(groups.stream(), added).toList());
    }

    public Optional<Group> group(String name) {
        return groups.stream().filter(group -> group.name().equals(name)).findFirst();
    }

    /** All streams but those of retries. */
    public List<String> eventStreams() {
        return groups.stream()
                .flatMap(group -> group.streams().stream())
                .distinct()
                .toList();
    }

    /** The partition's keys, and the type that each must have. */
    public Map<String, String> typeByKey(Partition partition) {
        Map<String, String> types = new HashMap<>(
                Map.of(StreamKeys.deadLetters(partition), "stream", StreamKeys.losses(partition), "hash"));
        for (String name : streams()) {
            if (!partition.isPlainKey(name)) {
                types.put(StreamKeys.stream(name, partition), "stream");
            }
            types.put(StreamKeys.tally(name, partition), "hash");
        }
        for (Group group : groups) {
            types.put(StreamKeys.backoff(group, partition), "zset");
            types.put(StreamKeys.scheduled(group, partition), "zset");
        }
        return types;
    }

    private Future<Response> create(Redis redis, String name, Partition partition) {
        String key = StreamKeys.stream(name, partition);
        ScriptCall call = CREATE.call()
                .key(key)
                .key(StreamKeys.tally(name, partition))
                .key(StreamKeys.losses(partition))
                .arg(name);
        groups.stream()
                .filter(group -> group.allStreams().contains(name))
                .forEach(group -> call.arg(group.name())
                        .arg(group.streams().contains(name) ? group.since().toEpochMilli() : 0));
        return redis.send(call).onSuccess(vanished -> {
            if (vanished.toInteger() == 1) {
                LOG.warnf("%s or one of its groups was deleted by hand.", key);
            }
        });
    }
}
