package dev.orderflow.streams.quarkus;

import static java.util.Objects.requireNonNull;

import dev.orderflow.streams.consumer.Telemetry;
import dev.orderflow.streams.redis.Redis;
import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.api.OpenTelemetry;
import io.quarkus.arc.ClientProxy;
import io.quarkus.redis.client.RedisOptionsCustomizer;
import io.quarkus.redis.runtime.client.config.RedisConfig;
import io.vertx.core.Vertx;
import io.vertx.redis.client.RedisOptions;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Makes the library's connection from {@code QUARKUS_REDIS_*}, and its metrics and traces. */
@Singleton
class RedisProducer implements RedisOptionsCustomizer {
    private @Nullable RedisOptions options;

    /** Quarkus turns the settings into options for its own client. Our connections use the same ones. */
    @Override
    public void customize(String clientName, RedisOptions configured) {
        if (RedisConfig.isDefaultClient(clientName)) {
            options = configured;
        }
    }

    @Produces
    @Singleton
    Redis redis(
            Vertx vertx,
            Instance<io.vertx.redis.client.Redis> quarkusClient,
            ConsumerConfig config,
            @ConfigProperty(name = "quarkus.redis.timeout", defaultValue = "3s") Duration timeout) {
        BadSetting.unless(config.replicaAcks().orElse(0) >= 0, "ORDERFLOW_REPLICA_ACKS must be 0 or more.");
        // This makes Quarkus create its client, which calls the customizer. That client connects only if it is used.
        ClientProxy.unwrap(quarkusClient.get());
        return new Redis(vertx, requireNonNull(options), timeout, config.replicaAcks());
    }

    /** Or else it would connect again while Vert.x closes, and would stay open after a live reload. */
    void close(@Disposes Redis redis) {
        redis.close();
    }

    /** A disabled SDK still samples spans, which would put a trace context into every entry. */
    @Produces
    @Singleton
    Telemetry telemetry(
            Instance<MeterRegistry> meters,
            Instance<OpenTelemetry> tracing,
            @ConfigProperty(name = "quarkus.otel.sdk.disabled", defaultValue = "false") boolean untraced) {
        Telemetry none = Telemetry.none();
        return new Telemetry(
                meters.isResolvable() ? meters.get() : none.meters(),
                tracing.isResolvable() && !untraced ? tracing.get().getTracer("orderflow") : none.tracer());
    }
}
