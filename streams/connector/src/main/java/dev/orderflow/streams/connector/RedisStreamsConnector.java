package dev.orderflow.streams.connector;

import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Futures;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.reactive.messaging.MediatorConfiguration;
import io.smallrye.reactive.messaging.MessageConverter;
import io.smallrye.reactive.messaging.connector.InboundConnector;
import io.smallrye.reactive.messaging.connector.OutboundConnector;
import io.smallrye.reactive.messaging.health.HealthReport;
import io.smallrye.reactive.messaging.health.HealthReporter;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.util.List;
import java.util.concurrent.Flow;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.spi.Connector;
import org.jboss.logging.Logger;

/** Joins {@code @Incoming}, {@code @Outgoing} and {@code Emitter} to Redis Streams. */
@Singleton
@Connector(RedisStreamsConnector.NAME)
public class RedisStreamsConnector implements InboundConnector, OutboundConnector, HealthReporter {
    public static final String NAME = "redis-streams";

    private static final Logger LOG = Logger.getLogger(RedisStreamsConnector.class);

    private final RedisStreams streams;
    private final Channels channels;

    RedisStreamsConnector(RedisStreams streams, Channels channels) {
        this.streams = streams;
        this.channels = channels;
    }

    @Override
    public Flow.Publisher<? extends Message<?>> getPublisher(Config config) {
        var channel = new IncomingChannel(ChannelSettings.incoming(config), streams);
        if (channels.incoming.stream().anyMatch(channel::competesWith)) {
            throw new ConfigurationException(
                    "Two channels read " + channel.stream + " in one group, so each would get only some"
                            + " of its entries. Set mp.messaging.incoming." + channel.name + ".group.");
        }
        channels.incoming.add(channel);
        return channel;
    }

    @Override
    public Flow.Subscriber<? extends Message<?>> getSubscriber(Config config) {
        var settings = ChannelSettings.outgoing(config);
        var channel = new OutgoingChannel(settings, streams, channels.hasEmitter(settings.channel()));
        channels.outgoing.add(channel);
        return channel;
    }

    /** Down only if a restart would help, and so not while Redis is away. */
    @Override
    public HealthReport getLiveness() {
        HealthReport.HealthReportBuilder report = HealthReport.builder();
        channels.incoming.forEach(channel -> report.add(channel.name, channel.isAlive()));
        channels.outgoing.forEach(channel -> report.add(channel.name, channel.isAlive()));
        return report.build();
    }

    /** After the application's own observers, which may prepare what its methods need. */
    void start(
            @Observes @Priority(Interceptor.Priority.PLATFORM_AFTER) StartupEvent event,
            Instance<MessageConverter> converters) {
        boolean othersMayConvert = converters.stream().count() > 1;
        for (IncomingChannel from : channels.incoming) {
            for (MediatorConfiguration method : channels.methodsBehind(from)) {
                MethodCheck.requireLateAcknowledgement(method);
                MethodCheck.requireResultTiedToEntry(method);
                MethodCheck.requireOneReceiver(method, channels);
                if (method.getIncoming().contains(from.name) && !othersMayConvert) {
                    MethodCheck.requireReadablePayload(method);
                }
                channels.outgoing.stream()
                        .filter(to -> method.getOutgoings().contains(to.name))
                        .forEach(to -> MethodCheck.requireOneSlot(method, from, to));
            }
        }
        channels.outgoing.forEach(OutgoingChannel::start);
        channels.incoming.forEach(IncomingChannel::start);
    }

    /** Before the application's own observers, which may close what its methods need. */
    void drain(@Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) ShutdownEvent event) {
        EventLoop.await(Futures.each(channels.incoming, IncomingChannel::stop).otherwise(failure -> {
            LOG.warn("Could not hand back the entries in flight. Others take them over after claim-idle. " + failure);
            return List.of();
        }));
    }

    /** After them, as they may still send. */
    void close(@Observes @Priority(Interceptor.Priority.PLATFORM_AFTER) ShutdownEvent event) {
        EventLoop.await(Futures.each(channels.outgoing, OutgoingChannel::stop));
        streams.close();
    }
}
