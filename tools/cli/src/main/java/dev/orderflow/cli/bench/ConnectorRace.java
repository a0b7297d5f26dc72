package dev.orderflow.cli.bench;

import dev.orderflow.launcher.Child;
import dev.orderflow.launcher.CommandException;
import dev.orderflow.launcher.Home;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.rig.RedisTopology;
import dev.orderflow.rig.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import redis.clients.jedis.Jedis;

/**
 * Gives one job to examples/image-resizer, and then to the same job on Spring's listener container. Each gets a fresh
 * Redis on config/redis.conf, and the JVM's defaults.
 */
final class ConnectorRace {
    private static final String EXAMPLE = "examples/image-resizer/target/quarkus-app/quarkus-run.jar";
    private static final String PEER = "tools/spring-peer/target/peer.jar";

    private final Plan plan;
    private final Report report;

    ConnectorRace(Plan plan, Report report) {
        this.plan = plan;
        this.report = report;
    }

    void run() {
        if (plan.redis() != RedisTopology.Kind.STANDALONE || plan.rate() != Load.TOP_RATE || plan.stored() > 0) {
            throw new CommandException("The connector workload takes no --redis, --rate or --stored.");
        }
        String example = jar(EXAMPLE);
        String peer = jar(PEER);
        double ours = measure("Connector", server -> List.of("-Dquarkus.redis.hosts=" + server.url(), "-jar", example));
        double theirs = measure(
                "Spring peer",
                server -> List.of(
                        "-DREDIS_PORT=" + server.port(),
                        "-Dspring.main.web-application-type=none",
                        "-jar",
                        peer,
                        "resizer"));
        report.line("");
        report.line("Entries per second: %s on the connector and %s on the peer, which is %sx."
                .formatted(Report.number(ours, 0), Report.number(theirs, 0), Report.number(ours / theirs, 2)));
        report.line("In every round, each entry left exactly one result.");
    }

    /** Gives the median rate. */
    private double measure(String title, Function<RedisServer, List<String>> arguments) {
        try (var scratch = new Scratch();
                RedisServer server = RedisServer.start(scratch.folder());
                Jedis redis = server.client();
                Child app = launch(arguments.apply(server), scratch.folder())) {
            var uploads = new Uploads(redis, app, plan.backlog());
            uploads.awaitConsumer();
            long start = System.nanoTime();
            while (System.nanoTime() - start < plan.warmUp().toNanos()) {
                report.line(title + ", warm-up: " + Report.number(uploads.drain(), 0) + " entries/s");
            }
            var rates = new ArrayList<Double>();
            for (int round = 1; round <= plan.rounds(); round++) {
                double rate = uploads.drain();
                rates.add(rate);
                report.line(title + ", round " + round + ": " + Report.number(rate, 0) + " entries/s");
            }
            return ResultRow.Summary.MEDIAN.of(rates);
        }
    }

    /** With no environment, which might name a Redis that is not ours to load. */
    private static Child launch(List<String> arguments, Path folder) {
        var command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(arguments);
        return new Child(command, Map.of(), folder.resolve("app.log"));
    }

    private static String jar(String path) {
        Path jar = Home.folder().resolve(path);
        if (!Files.exists(jar)) {
            throw new CommandException(path + " is not built. ./orderflow builds it in a source checkout.");
        }
        return jar.toString();
    }
}
