package dev.orderflow.streams.topology;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * A consumer group and the streams it reads. Replicas of a service share one; different services never do.
 *
 * @param since when the group is created, it skips the entries that were added before this time
 */
public record Group(String name, List<String> streams, Instant since) {
    /** A group that gets every entry that its streams still have. */
    public Group(String name, List<String> streams) {
        this(name, streams, Instant.EPOCH);
    }

    /** The stream that carries this group's retries and replays, and that no other group reads. */
    public String retryStream() {
        return "retries:" + name;
    }

    public List<String> allStreams() {
        return Stream.concat(streams.stream(), Stream.of(retryStream())).toList();
    }
}
