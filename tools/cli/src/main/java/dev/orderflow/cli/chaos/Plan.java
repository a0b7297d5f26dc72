package dev.orderflow.cli.chaos;

import dev.orderflow.rig.RedisTopology;
import java.time.Duration;
import java.util.Locale;

/** What a run is asked to do. */
record Plan(
        long seed,
        int orders,
        Duration length,
        int faults,
        RedisTopology.Kind redis,
        Gateway.Kind gateway,
        int replicas,
        int plainPercent) {
    /** The command that repeats it. */
    String command() {
        return "./orderflow chaos --seed %d --orders %d --seconds %d --faults %d --redis %s --gateway %s --replicas %d --plain %d"
                .formatted(seed, orders, length.toSeconds(), faults, redis, gateway, replicas, plainPercent)
                .toLowerCase(Locale.ROOT);
    }
}
