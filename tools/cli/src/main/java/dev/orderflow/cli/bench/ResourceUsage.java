package dev.orderflow.cli.bench;

import dev.orderflow.rig.RedisServer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a pipeline has used up to one moment.
 *
 * @param cpuSeconds by service, with replicas and Redis masters summed
 * @param commands run by the Redis masters, those inside scripts included
 */
record ResourceUsage(long nanoTime, Map<String, Double> cpuSeconds, double commands) {
    static final String REDIS = "Redis";

    static ResourceUsage of(Pipeline pipeline) {
        List<RedisServer> masters = pipeline.masters();
        var cpu = new LinkedHashMap<String, Double>();
        cpu.put(REDIS, sum(masters, "cpu", "used_cpu_user") + sum(masters, "cpu", "used_cpu_sys"));
        pipeline.processes().forEach((service, pids) -> cpu.put(service, cpuSeconds(pids)));
        cpu.put(
                "the benchmark itself",
                cpuSeconds(List.of(ProcessHandle.current().pid())));
        return new ResourceUsage(System.nanoTime(), cpu, sum(masters, "stats", "total_commands_processed"));
    }

    static double sum(List<RedisServer> servers, String section, String field) {
        return servers.stream()
                .mapToDouble(server -> Double.parseDouble(server.info(section, field)))
                .sum();
    }

    ResourceUsage since(ResourceUsage earlier) {
        var cpu = new LinkedHashMap<>(cpuSeconds);
        cpu.replaceAll((name, seconds) -> seconds - earlier.cpuSeconds.getOrDefault(name, 0.0));
        return new ResourceUsage(nanoTime - earlier.nanoTime, cpu, commands - earlier.commands);
    }

    private static double cpuSeconds(List<Long> pids) {
        return pids.stream()
                        .flatMap(pid -> ProcessHandle.of(pid).stream())
                        .flatMap(process -> process.info().totalCpuDuration().stream())
                        .mapToLong(Duration::toMillis)
                        .sum()
                / 1e3;
    }
}
