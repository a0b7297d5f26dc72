package dev.orderflow.shop.store;

import dev.orderflow.streams.topology.Partition;

/** The keys that describe the store as a whole. */
final class StoreKeys {
    /** Hash: the format, the partitions' tags, the salt of order ids and the added groups. See open-store.lua. */
    static final String STORE = "orderflow:store";

    /** Hash: {@code due} or {@code repaired} for each run id of {@link TornWrites}. */
    static final String TORN_RUNS = "orderflow:torn-runs";

    private StoreKeys() {}

    /** String: shows that the partition's master has not been emptied. */
    static String partitionMark(Partition partition) {
        return "orderflow:partition:" + partition.tag();
    }
}
