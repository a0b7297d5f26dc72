package dev.orderflow.streams.topology;

/** The name of every key that the library uses. */
public final class StreamKeys {
    private StreamKeys() {}

    public static String stream(String name, Partition partition) {
        return partition.isPlainKey(name) ? name : "stream:" + name + ":" + partition.tag();
    }

    /** A hash of what Redis does not count reliably for a stream: acknowledgements, trimmed entries and losses. */
    public static String tally(String name, Partition partition) {
        return "tally:" + name + ":" + partition.tag();
    }

    /** A sorted set of the entries that wait for a retry, by due time. */
    public static String backoff(Group group, Partition partition) {
        return "backoff:" + group.name() + ":" + partition.tag();
    }

    /** Like {@link #backoff}, for the entries that a handler has scheduled for later. */
    public static String scheduled(Group group, Partition partition) {
        return "scheduled:" + group.name() + ":" + partition.tag();
    }

    /** A stream that is never trimmed. */
    public static String deadLetters(Partition partition) {
        return "dead-letters:" + partition.tag();
    }

    /** A hash that exists only while entries removed by hand have still to be sent again. */
    public static String losses(Partition partition) {
        return "losses:" + partition.tag();
    }
}
