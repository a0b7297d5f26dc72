package dev.orderflow.streams;

import dev.orderflow.streams.entry.NewEntry;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.topology.StreamKeys;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Adds events to streams. A record's components become the entry's fields. */
public final class Publisher {
    private final Redis redis;
    private final List<Partition> partitions;

    /** For streams whose name is their whole key, which is what consumers read by default. */
    public Publisher(Redis redis) {
        this(redis, 0);
    }

    /** For streams that are split. Every publisher and consumer of one must use the same number of partitions. */
    public Publisher(Redis redis, int partitions) {
        this.redis = redis;
        this.partitions = Partition.spread(partitions);
    }

    /** Gives the entry's id, once any replicas have it too. If it fails, the entry may have been added all the same. */
    public Future<String> publish(String stream, Record event) {
        return publish(NewEntry.of(stream, event, null));
    }

    public Future<String> publish(NewEntry entry) {
        Partition partition = partitions.isEmpty()
                ? Partition.plain(entry.stream())
                : partitions.get(ThreadLocalRandom.current().nextInt(partitions.size()));
        String key = StreamKeys.stream(entry.stream(), partition);
        Request add = Request.cmd(Command.XADD).arg(key).arg("*");
        entry.fields().forEach(add::arg);
        return redis.sendDurably(key, add).map(Response::toString);
    }

    /** The same, for a thread that may block. */
    public String publishAndWait(String stream, Record event) {
        return EventLoop.await(publish(stream, event));
    }
}
