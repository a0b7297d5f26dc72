package dev.orderflow.streams.connector;

import static java.util.Objects.requireNonNull;

import dev.orderflow.streams.consumer.Telemetry;
import dev.orderflow.streams.deadletter.DeadLetters;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.topology.Topology;
import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.api.OpenTelemetry;
import io.quarkus.arc.ClientProxy;
import io.quarkus.redis.client.RedisOptionsCustomizer;
import io.quarkus.redis.runtime.client.config.RedisConfig;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClientOptions;
import io.vertx.redis.client.RedisOptions;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigValue;
import org.jspecify.annotations.Nullable;

/** The connector's own connections to the Redis of {@code quarkus.redis.hosts}. Inject it to reach dead letters. */
@Singleton
public final class RedisStreams implements RedisOptionsCustomizer {
    private final Instance<Vertx> vertx;
    private final Instance<io.vertx.redis.client.Redis> applicationsClient;
    private final Instance<MeterRegistry> meters;
    private final Instance<OpenTelemetry> tracing;
    private final Config config;
    private volatile @Nullable RedisOptions applicationsOptions;
    private @Nullable Redis redis;

    RedisStreams(
            Instance<Vertx> vertx,
            Instance<io.vertx.redis.client.Redis> applicationsClient,
            Instance<MeterRegistry> meters,
            Instance<OpenTelemetry> tracing,
            Config config) {
        this.vertx = vertx;
        this.applicationsClient = applicationsClient;
        this.meters = meters;
        this.tracing = tracing;
        this.config = config;
    }

    /** The dead letters of the stream with this key, from all its groups. */
    public DeadLetters deadLetters(String stream) {
        return new DeadLetters(redis(), new Topology(List.of(Partition.plain(stream)), List.of()));
    }

    /** Quarkus calls this with the options of the application's client. They are only read. */
    @Override
    public void customize(String clientName, RedisOptions options) {
        if (RedisConfig.isDefaultClient(clientName)) {
            applicationsOptions = options;
        }
    }

    synchronized Redis redis() {
        if (redis == null) {
            // This makes Quarkus create the application's client, which connects only if it is used.
            ClientProxy.unwrap(applicationsClient.get());
            redis = new Redis(
                    vertx.get(),
                    ownOptions(requireNonNull(applicationsOptions)),
                    config.getValue("quarkus.redis.timeout", Duration.class),
                    replicaAcks());
        }
        return redis;
    }

    /** A disabled SDK still samples spans, which would put a trace context into every entry. */
    boolean isTracing() {
        return tracing.isResolvable()
                && !config.getOptionalValue("quarkus.otel.sdk.disabled", Boolean.class)
                        .orElse(false);
    }

    Telemetry telemetry() {
        Telemetry none = Telemetry.none();
        return new Telemetry(
                meters.isResolvable() ? meters.get() : none.meters(),
                isTracing() ? tracing.get().getTracer(RedisStreamsConnector.NAME) : none.tracer());
    }

    synchronized void close() {
        if (redis != null) {
            redis.close();
        }
    }

    /** By default Quarkus does not check the host name of a Redis over TLS. We do, unless the setting says otherwise. */
    private RedisOptions ownOptions(RedisOptions applications) {
        var net = new NetClientOptions(applications.getNetClientOptions());
        net.setMetricsName(RedisStreamsConnector.NAME);
        ConfigValue check = config.getConfigValue("quarkus.redis.tls.hostname-verification-algorithm");
        boolean chosenByUser = check.getSourceOrdinal() > 0;
        if (!chosenByUser && !net.isTrustAll()) {
            net.setHostnameVerificationAlgorithm("HTTPS");
        }
        return new RedisOptions(applications).setNetClientOptions(net);
    }

    private OptionalInt replicaAcks() {
        String name = ChannelSettings.FOR_ALL_CHANNELS + ChannelSettings.REPLICA_ACKS;
        return config.getOptionalValue(name, String.class).stream()
                .mapToInt(text -> ChannelSettings.number(name, text, 0, 100))
                .findFirst();
    }
}
