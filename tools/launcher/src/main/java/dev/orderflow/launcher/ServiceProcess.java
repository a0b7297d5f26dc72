package dev.orderflow.launcher;

import static dev.orderflow.launcher.Ports.LOOPBACK;

import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A packaged service as a process on loopback, run with config/jvm.options. */
public class ServiceProcess extends Server {
    private static final String CONSUMER_NAME = "ORDERFLOW_CONSUMER_NAME";
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(5);

    private final Path jar;
    private final List<String> jvmFlags;
    private final String firstConsumerName;
    protected final Map<String, String> settings = new HashMap<>();
    private int consumers = 1;

    /**
     * Not yet launched. Its name is also its consumer name and names its log. It gets free ports
     * unless the settings give some, and none of the {@linkplain #isSetting settings} in this JVM's
     * environment, so it reaches no Redis, Stripe or mail server but those that it is given.
     */
    public ServiceProcess(
            String module, String name, Map<String, String> settings, List<String> jvmFlags, Path logFolder) {
        super(name, logFolder.resolve(name + ".log"));
        this.firstConsumerName = settings.getOrDefault(CONSUMER_NAME, name);
        this.jar = Home.jar(module);
        this.jvmFlags = List.copyOf(jvmFlags);
        this.settings.putAll(Map.of(
                CONSUMER_NAME,
                name,
                "QUARKUS_HTTP_HOST",
                LOOPBACK,
                "QUARKUS_HTTP_PORT",
                String.valueOf(Ports.free()),
                "QUARKUS_MANAGEMENT_HOST",
                LOOPBACK,
                "QUARKUS_MANAGEMENT_PORT",
                String.valueOf(Ports.free())));
        this.settings.putAll(settings);
    }

    /** Whether a service would take this environment variable as a setting. */
    public static boolean isSetting(String variable) {
        return variable.startsWith("ORDERFLOW_") || variable.startsWith("QUARKUS_");
    }

    /**
     * From its next launch it is a new consumer, such as payment-worker-2. It then takes the old one's entries over
     * after the claim time, as any other replica would.
     */
    public synchronized void takeNextConsumerName() {
        settings.put(CONSUMER_NAME, firstConsumerName + "-" + ++consumers);
    }

    /** Only order-api listens here. */
    public URI url() {
        return URI.create("http://" + LOOPBACK + ":" + port("QUARKUS_HTTP_PORT"));
    }

    public int managementPort() {
        return port("QUARKUS_MANAGEMENT_PORT");
    }

    /** A GET on the management port, such as /q/health/ready. */
    public Reply management(String path) {
        return managementCall(path).send();
    }

    @Override
    public boolean isReady() {
        return passes("/q/health/ready");
    }

    /** Whether it is not ready because the store is being migrated. */
    public boolean awaitsMigration() {
        return probe("/q/health/ready")
                .filter(reply -> reply.body().contains("being migrated"))
                .isPresent();
    }

    @Override
    protected List<String> command() {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("@" + Home.config("jvm.options"));
        command.addAll(jvmFlags);
        command.addAll(List.of("-jar", jar.toString()));
        return command;
    }

    @Override
    protected synchronized Map<String, String> environment() {
        var environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(ServiceProcess::isSetting);
        environment.putAll(settings);
        environment.values().removeIf(String::isEmpty);
        return environment;
    }

    private synchronized int port(String setting) {
        return Integer.parseInt(settings.getOrDefault(setting, ""));
    }

    protected boolean passes(String path) {
        return probe(path).filter(reply -> reply.status() == 200).isPresent();
    }

    private Call managementCall(String path) {
        return new Call(URI.create("http://" + LOOPBACK + ":" + managementPort() + path), "GET");
    }

    private Optional<Reply> probe(String path) {
        try {
            return Optional.of(managementCall(path).timeout(PROBE_TIMEOUT).send());
        } catch (UncheckedIOException away) {
            return Optional.empty();
        }
    }
}
