package dev.orderflow.cli.chaos;

import static java.util.stream.Collectors.joining;

import dev.orderflow.rig.Resident;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.Shop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The most memory that each service has held in each fifth of a run, and by the end of the final export and audits. */
final class PeakMemory {
    private static final int PARTS = 5;

    private final Map<String, Map<Integer, Long>> megabytes = new LinkedHashMap<>();

    /** @param done the share of the run that is over, from 0 to 1 */
    void measure(Shop shop, double done) {
        for (Service service : shop.services()) {
            Resident.peakKilobytes(service.pid())
                    .ifPresent(kilobytes -> megabytes
                            .computeIfAbsent(service.module(), first -> new TreeMap<>())
                            .merge((int) (done * PARTS), kilobytes / 1024, Math::max));
        }
    }

    List<String> lines() {
        return megabytes.entrySet().stream()
                .map(service -> "Memory  " + service.getKey() + ", in each fifth of the run and at its end: "
                        + service.getValue().values().stream()
                                .map(String::valueOf)
                                .collect(joining(", ")) + " MB")
                .toList();
    }
}
