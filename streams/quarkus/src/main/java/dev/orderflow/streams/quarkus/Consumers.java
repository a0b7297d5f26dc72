package dev.orderflow.streams.quarkus;

import dev.orderflow.streams.consumer.ConsumerBuilder;
import dev.orderflow.streams.consumer.ConsumerSettings;
import dev.orderflow.streams.consumer.GroupConsumer;
import dev.orderflow.streams.consumer.Telemetry;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Futures;
import io.quarkus.runtime.ShutdownEvent;
import io.smallrye.common.net.HostName;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.jboss.logging.Logger;

/** Starts consumers with the application's settings, reports them in its liveness check, and drains them at SIGTERM. */
@Liveness
@Default
@Singleton
public final class Consumers implements HealthCheck {
    private static final Logger LOG = Logger.getLogger(Consumers.class);

    private final ConsumerConfig config;
    private final Telemetry telemetry;
    private final List<GroupConsumer> running = new CopyOnWriteArrayList<>();
    private volatile boolean stopping;

    Consumers(ConsumerConfig config, Telemetry telemetry) {
        this.config = config;
        this.telemetry = telemetry;
    }

    public void start(ConsumerBuilder consumer) {
        start(consumer, settings(ConsumerSettings.defaults().concurrency()));
    }

    public void start(ConsumerBuilder consumer, ConsumerSettings settings) {
        if (!stopping) {
            running.add(consumer.settings(settings).telemetry(telemetry).start());
        }
    }

    /** The application's settings. A bad one ends the start, with a line that names it. */
    public ConsumerSettings settings(int defaultConcurrency) {
        ConsumerSettings defaults = ConsumerSettings.defaults();
        var settings = new ConsumerSettings(
                config.consumerName().orElseGet(HostName::getHostName),
                config.concurrency().orElse(defaultConcurrency),
                config.claimIdle().orElse(defaults.claimIdle()),
                config.handlerDeadline().orElse(defaults.deadline()),
                config.retryMaxDelay().orElse(defaults.retryMaxDelay()),
                config.retryMaxAge().orElse(defaults.retryMaxAge()),
                config.streamKeep().orElse(defaults.keep()));
        BadSetting.unless(
                settings.concurrency() >= 1 && settings.concurrency() <= 20_000,
                "ORDERFLOW_CONCURRENCY must be from 1 to 20000.");
        BadSetting.unless(settings.claimIdle().toMillis() >= 2_000, "ORDERFLOW_CLAIM_IDLE must be at least 2s.");
        BadSetting.unless(settings.deadline().toMillis() >= 1_000, "ORDERFLOW_HANDLER_DEADLINE must be at least 1s.");
        BadSetting.unless(settings.retryMaxDelay().toMillis() >= 1, "ORDERFLOW_RETRY_MAX_DELAY must be more than 0.");
        BadSetting.unless(settings.keep() >= 0, "ORDERFLOW_STREAM_KEEP must be 0 or more.");
        return settings;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("read loop")
                .status(running.stream().allMatch(GroupConsumer::isAlive))
                .build();
    }

    /** Our connections are closed only after this has returned. */
    void stop(@Observes ShutdownEvent event) {
        stopping = true;
        EventLoop.await(
                Futures.each(running, consumer -> consumer.stop(config.drain())).otherwise(failure -> {
                    LOG.warn("Could not hand back the entries in flight. Others take them over after the claim time. "
                            + failure);
                    return List.of();
                }));
    }
}
