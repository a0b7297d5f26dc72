package dev.orderflow.shop.store;

import dev.orderflow.streams.topology.Partition;

/** The keys that describe the store as a whole. */
final class StoreKeys {
    /** Hash: the format, the partitions' tags, the salt of order ids and the added groups. See open-store.lua. */
    static final String STORE = "orderflow:store";

    /** Hash: when each run of {@link TornWrites} was seen ({@code <run id>}) and repaired ({@code <run id>:repaired}). */
    static final String TORN_RUNS = "orderflow:torn-runs";

    private StoreKeys() {}

    /** String: shows that the partition's master has not been emptied. */
    static String partitionMark(Partition partition) {
        return "orderflow:partition:" + partition.tag();
    }
}
