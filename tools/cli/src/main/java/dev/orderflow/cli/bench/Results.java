package dev.orderflow.cli.bench;

import dev.orderflow.cli.bench.ResultRow.Section;
import dev.orderflow.cli.bench.ResultRow.Summary;
import dev.orderflow.rig.Resident;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.HdrHistogram.Histogram;

/** The figures of one pipeline over its rounds: a column of the table. */
final class Results {
    private final String title;
    private final Map<ResultRow, List<Double>> values = new LinkedHashMap<>();

    Results(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    List<ResultRow> figures() {
        return List.copyOf(values.keySet());
    }

    OptionalDouble get(ResultRow figure) {
        List<Double> rounds = values.get(figure);
        return rounds == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(figure.summary().of(rounds));
    }

    void add(ResultRow figure, double value) {
        values.computeIfAbsent(figure, first -> new ArrayList<>()).add(value);
    }

    void addCount(String label, long orders) {
        add(new ResultRow(Section.THROUGHPUT, label, Summary.TOTAL), (double) orders);
    }

    void addTimes(Section section, Histogram micros) {
        if (micros.getTotalCount() > 0) {
            add(ResultRow.median(section, "p50"), micros.getValueAtPercentile(50) / 1e3);
            add(ResultRow.median(section, "p99"), micros.getValueAtPercentile(99) / 1e3);
            add(new ResultRow(section, "max", Summary.WORST), micros.getMaxValue() / 1e3);
        }
    }

    /** Returns the orders per second. */
    double addCosts(ResourceUsage used, long orders) {
        double seconds = used.nanoTime() / 1e9;
        used.cpuSeconds().forEach((name, cpu) -> add(ResultRow.median(Section.CPU, name), 100 * cpu / seconds));
        if (orders > 0) {
            add(ResultRow.RATE, orders / seconds);
            add(ResultRow.median(Section.REDIS, "commands, with those in scripts"), used.commands() / orders);
            used.cpuSeconds()
                    .forEach((name, cpu) -> add(ResultRow.median(Section.CPU_PER_ORDER, name), 1e6 * cpu / orders));
        }
        return orders / seconds;
    }

    /** Of a service's replicas, the largest. */
    void addMemory(Map<String, List<Long>> processes) {
        processes.forEach((service, pids) -> pids.forEach(pid -> Resident.peakKilobytes(pid)
                .ifPresent(
                        kilobytes -> add(new ResultRow(Section.MEMORY, service, Summary.WORST), kilobytes / 1024.0))));
    }
}
