package dev.orderflow.cli.chaos;

import static dev.orderflow.launcher.Limits.within;

import dev.orderflow.rig.RedisTopology;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ./orderflow chaos}. Exits with 0 only if the books balance. */
@Command(
        name = "chaos",
        sortOptions = false,
        description = "Breaks a throwaway shop under load, then checks its books.")
public final class ChaosCommand implements Callable<Integer> {
    private static final int DEFAULT_SECONDS = 60;
    private static final int ORDERS_PER_SECOND = 100;
    private static final int SECONDS_PER_FAULT = 5;

    @Option(names = "--seed", description = "Fixes the orders and the faults. Default: a new one, which is printed.")
    long seed = ThreadLocalRandom.current().nextInt(1_000_000);

    @Option(names = "--orders", description = "Orders to place. Default: 100 for each second.")
    @Nullable
    Integer orders;

    @Option(names = "--seconds", description = "The least time to spread them over. Default: ${DEFAULT-VALUE}.")
    int seconds = DEFAULT_SECONDS;

    @Option(names = "--faults", description = "Faults to inflict. Default: one for every 5 seconds.")
    @Nullable
    Integer faults;

    @Option(names = "--redis", paramLabel = "standalone|sentinel|cluster", description = "Default: standalone.")
    RedisTopology.Kind redis = RedisTopology.Kind.STANDALONE;

    @Option(
            names = "--gateway",
            paramLabel = "sandbox|stripe",
            description = "stripe is a faulty stand-in on loopback. Default: sandbox.")
    Gateway.Kind gateway = Gateway.Kind.SANDBOX;

    @Option(names = "--replicas", description = "Replicas of each worker. Default: ${DEFAULT-VALUE}.")
    int replicas = 2;

    @Option(
            names = "--plain",
            paramLabel = "<percent>",
            description = "Orders that only pay with a good card, which cost the least CPU. Default: 0.")
    int plain;

    @Option(
            names = "--logs",
            paramLabel = "<folder>",
            description = "Keeps the logs here. Default: a temporary folder, kept only if the run fails.")
    @Nullable
    Path logs;

    @Override
    public Integer call() {
        int length = within("--seconds", seconds, 1, 86_400);
        var plan = new Plan(
                seed,
                within("--orders", orders == null ? length * ORDERS_PER_SECOND : orders, 1, 2_000_000),
                Duration.ofSeconds(length),
                within("--faults", faults == null ? Math.max(1, length / SECONDS_PER_FAULT) : faults, 0, 20_000),
                redis,
                gateway,
                within("--replicas", replicas, 1, 8),
                within("--plain", plain, 0, 100));
        return new ChaosRun(plan, logs, System.out).run() ? 0 : 1;
    }
}
