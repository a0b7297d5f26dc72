package dev.orderflow.streams.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.smallrye.reactivemessaging.runtime.SmallRyeReactiveMessagingRecorder.SmallRyeReactiveMessagingContext;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.reactive.messaging.MediatorConfiguration;
import jakarta.enterprise.inject.Any;
import jakarta.inject.Inject;
import org.eclipse.microprofile.config.Config;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What ends an application's start. */
@QuarkusTest
class RefusalsTest {
    @Inject
    @Any
    RedisStreamsConnector connector;

    @Inject
    SmallRyeReactiveMessagingContext application;

    @Inject
    Channels channels;

    @ParameterizedTest
    @CsvSource({
        "gruop, a, is not a setting",
        "consumer.group, a, is not a setting",
        "replica-acks, 1, is not a setting",
        "broadcast, true, is not a setting",
        "group, a{b}, braces",
        "stream, a{}b, hash tag",
        "max-in-flight, 0, from 1 to 10000",
        "keep, -1, unless it is all",
        "claim-idle, 1s, from 2s",
        "deadline, soon, such as 30s",
    })
    void aBadSettingIsNamed(String name, String value, String explanation) {
        assertThatThrownBy(() -> connector.getPublisher(channelWith(name, value)))
                .hasMessageContainingAll("mp.messaging.incoming.jobs." + name, explanation);
    }

    @Test
    void anOutgoingChannelHasNoGroup() {
        assertThatThrownBy(() -> connector.getSubscriber(channelWith("group", "a")))
                .hasMessageContaining("mp.messaging.outgoing.jobs.group is not a setting");
    }

    @Test
    void aMethodThatAcknowledgesFirstMustSaySo() {
        assertThatThrownBy(() -> MethodCheck.requireLateAcknowledgement(method("losesEntries")))
                .hasMessageContainingAll("losesEntries", "a crash would lose entries");
        assertThatCode(() -> MethodCheck.requireLateAcknowledgement(method("acceptsLoss")))
                .doesNotThrowAnyException();
    }

    @Test
    void aMethodMustTakeARecordOrAMap() {
        assertThatThrownBy(() -> MethodCheck.requireReadablePayload(method("acceptsLoss")))
                .hasMessageContainingAll("acceptsLoss takes a java.lang.String", "record");
    }

    @Test
    void aResultMustBeTiedToItsEntryAndHaveOneReceiver() {
        assertThatThrownBy(() -> MethodCheck.requireResultTiedToEntry(method("wrapsItsResult")))
                .hasMessageContainingAll("wrapsItsResult", "withPayload");
        assertThatThrownBy(() -> MethodCheck.requireOneReceiver(method("wrapsItsResult"), channels))
                .hasMessageContaining("several receivers");
    }

    @Test
    void twoChannelsMayNotShareAStreamAndAGroup() {
        assertThatThrownBy(() -> connector.getPublisher(channelWith("stream", "plain", "group", "app")))
                .hasMessageContainingAll("Two channels read plain", "mp.messaging.incoming.jobs.group");
    }

    @Test
    void aChannelWhoseSourceHasFailedIsNotAlive() {
        var channel = (OutgoingChannel) connector.getSubscriber(channelWith("stream", "ended"));
        try {
            channel.onError(new IllegalStateException("The source has ended"));

            assertThat(connector.getLiveness().isOk()).isFalse();
        } finally {
            channels.outgoing.remove(channel);
        }
    }

    private MediatorConfiguration method(String name) {
        return application.getMediatorConfigurations().stream()
                .filter(method -> method.getMethodName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static Config channelWith(String... namesAndValues) {
        var config = new SmallRyeConfigBuilder().withDefaultValue("channel-name", "jobs");
        for (int i = 0; i < namesAndValues.length; i += 2) {
            config.withDefaultValue(namesAndValues[i], namesAndValues[i + 1]);
        }
        return config.build();
    }
}
