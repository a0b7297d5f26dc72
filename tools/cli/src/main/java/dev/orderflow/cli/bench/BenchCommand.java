package dev.orderflow.cli.bench;

import static dev.orderflow.launcher.Limits.within;

import dev.orderflow.launcher.Child;
import dev.orderflow.launcher.CommandException;
import dev.orderflow.rig.RedisTopology;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ./orderflow bench}. Exits with 0 only if every accepted order finished and the audit passed. */
@Command(
        name = "bench",
        sortOptions = false,
        description = "Measures a throwaway shop under load, then checks its books.")
public final class BenchCommand implements Runnable {
    @Parameters(
            paramLabel = "<workload>",
            defaultValue = "checkout",
            description = "One or more of ${COMPLETION-CANDIDATES}. Default: checkout.")
    List<Workload> workloads = List.of();

    @Option(names = "--rate", description = "Orders per second, whatever the answers. Default: the top rate.")
    @Nullable
    Integer rate;

    @Option(names = "--seconds", description = "The length of a round. Default: ${DEFAULT-VALUE}.")
    int seconds = 10;

    @Option(names = "--rounds", description = "Rounds to take the medians of. Default: ${DEFAULT-VALUE}.")
    int rounds = 3;

    @Option(
            names = "--warm-up",
            paramLabel = "<seconds>",
            description = "Time at the top rate before the first round, with as much rest. Default: ${DEFAULT-VALUE}.")
    int warmUp = 30;

    @Option(
            names = "--stored",
            paramLabel = "<orders>",
            description = "Orders to finish before the warm-up. Default: 0.")
    int stored;

    @Option(
            names = "--backlog",
            paramLabel = "<orders>",
            description = "What waits in each round of backlog and connector. Default: ${DEFAULT-VALUE}.")
    int backlog = 100_000;

    @Option(names = "--redis", paramLabel = "standalone|sentinel|cluster", description = "Default: standalone.")
    RedisTopology.Kind redis = RedisTopology.Kind.STANDALONE;

    @Option(
            names = "--peer",
            description = "Gives the same load to the Spring Data Redis pipeline in tools/spring-peer.")
    boolean peer;

    @Override
    public void run() {
        var plan = new Plan(
                rate == null ? Load.TOP_RATE : within("--rate", rate, 1, 1_000_000),
                Duration.ofSeconds(within("--seconds", seconds, 1, 3_600)),
                within("--rounds", rounds, 1, 100),
                Duration.ofSeconds(within("--warm-up", warmUp, 0, 3_600)),
                within("--stored", stored, 0, 10_000_000),
                within("--backlog", backlog, 1, 2_000_000),
                redis,
                peer);
        if (peer) {
            checkThePeerSupportsThePlan();
        }
        // In sessions of their own, the peer's many-threaded services lose a third of their rate.
        Child.shareThisSession();
        new Bench(plan, new Report(System.out)).run(workloads);
    }

    private void checkThePeerSupportsThePlan() {
        if (redis != RedisTopology.Kind.STANDALONE || !workloads.stream().allMatch(Workload::suitsThePeer)) {
            throw new CommandException(
                    "The peer runs only checkout, smtp and hot-sku, and only on a standalone Redis.");
        }
        if (!SpringPeer.isBuilt()) {
            throw new CommandException("The peer is not built. In a source checkout: mvn -f tools/spring-peer package");
        }
    }
}
