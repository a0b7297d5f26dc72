package dev.orderflow.cli.bench;

import dev.orderflow.launcher.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Runs workloads, each on a fresh store. Only one pipeline is up at a time, so neither takes CPU from the other. */
final class Bench {
    private final Plan plan;
    private final Report report;

    Bench(Plan plan, Report report) {
        this.plan = plan;
        this.report = report;
    }

    void run(List<Workload> workloads) {
        report.line("%d cores (%s), Java %s, %s Redis, appendfsync always"
                .formatted(
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("os.arch"),
                        System.getProperty("java.version"),
                        plan.redis().name().toLowerCase(Locale.ROOT)));
        report.line("Figures are medians of the rounds; counts are totals, and max is the worst of all.");
        workloads.forEach(this::run);
    }

    private void run(Workload workload) {
        report.line("");
        report.line(workload + ": " + workload.description());
        if (workload == Workload.CONNECTOR) {
            new ConnectorRace(plan, report).run();
            return;
        }
        var columns = new ArrayList<Results>();
        var checks = new ArrayList<String>();
        try (var shop = new OrderflowShop(workload, plan.redis())) {
            var workloadRun = new WorkloadRun(shop, workload, plan, report);
            columns.addAll(measure(workload, shop, workloadRun));
            checks.add("Audit: the books balance after " + Report.count(workloadRun.auditAndMeasure(columns.get(0)))
                    + " orders.");
        }
        if (plan.peer()) {
            try (var peer = new SpringPeer(workload)) {
                var workloadRun = new WorkloadRun(peer, workload, plan, report);
                Results results = workloadRun.measure("Spring peer", workloadRun::underLoad);
                columns.add(results);
                checks.add("The peer sold the stock for all its " + Report.count(workloadRun.auditAndMeasure(results))
                        + " orders.");
            }
        }
        report.table(columns);
        checks.forEach(report::line);
    }

    private static List<Results> measure(Workload workload, OrderflowShop shop, WorkloadRun workloadRun) {
        return switch (workload) {
            case CHECKOUT, SMTP, HOT_SKU, SLOW_GATEWAY ->
                List.of(workloadRun.measure("Orderflow", workloadRun::underLoad));
            case BACKLOG ->
                List.of(workloadRun.measure(
                        "Orderflow", (round, results) -> workloadRun.draining(shop, round, results)));
            case IDLE -> List.of(workloadRun.measure("Orderflow", workloadRun::idling));
            case CONNECTOR -> throw new IllegalArgumentException("It runs no shop");
            case SCALE -> {
                Results one = workloadRun.measure("1 worker", workloadRun::underLoad);
                shop.add(Collections.nCopies(3, Role.PAYMENT));
                yield List.of(workloadRun.measure("4 workers", workloadRun::underLoad), one);
            }
        };
    }
}
