package dev.orderflow.streams.connector;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.streams.redis.EventLoop;
import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Scope;
import io.quarkus.redis.datasource.RedisDataSource;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.health.SmallRyeHealthReporter;
import io.vertx.core.Future;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.XPendingParams;

@QuarkusTest
class ChannelsTest {
    private static final String TRACE = "0af7651916cd43dd8448eb211c80319c";

    @Inject
    Application application;

    @Inject
    Channels channels;

    @Inject
    MeterRegistry meters;

    @Inject
    RedisDataSource client;

    @Inject
    Tracer tracer;

    @Inject
    SmallRyeHealthReporter health;

    @Inject
    @Channel("sent")
    Emitter<Job> emitter;

    private Streams streams;

    @BeforeEach
    void connect() {
        streams = new Streams();
    }

    @AfterEach
    void disconnect() {
        streams.close();
    }

    @Test
    void anEntryReachesItsMethodInItsTraceOrIsOneDeadLetter() {
        String parent = "00-" + TRACE + "-b7ad6b7169203331-01";
        streams.redis.xadd("uploads", StreamEntryID.NEW_ENTRY, Map.of("file", "a.png", "width", "wide"));
        streams.redis.xadd(
                "uploads", StreamEntryID.NEW_ENTRY, Map.of("file", "b.png", "width", "800", "traceparent", parent));

        streams.awaitFinished("uploads");

        assertThat(streams.group("uploads").getName()).isEqualTo("thumbnailer");
        assertThat(streams.values("thumbs", "file")).containsExactly("small-b.png");
        assertThat(streams.values("thumbs", "trace")).containsExactly(TRACE);
        assertThat(streams.values("thumbs", "traceparent").get(0))
                .contains(TRACE)
                .isNotEqualTo(parent);
        assertThat(streams.deadLetterCauses("uploads"))
                .singleElement()
                .asString()
                .contains("the field width", "wide");
        eventually().until(() -> counted("handled") == 1 && counted("dead.lettered") == 1);
    }

    @Test
    void entriesThatWaitForASlowMethodDoNotRunIntoTheirDeadline() {
        List<String> both = List.of("slow", "merged");
        streams.redis.xadd("merged-too", StreamEntryID.NEW_ENTRY, Map.of("no", "name"));
        both.forEach(stream -> streams.add(stream, "a", "b", "c", "d", "e", "f", "g"));

        eventually().until(() -> application.calls("slow").size() >= 2);
        assertThat(streams.group("slow").getPending())
                .as("not left to other replicas")
                .isLessThanOrEqualTo(2);
        both.forEach(streams::awaitFinished);

        assertThat(streams.deadLetterCauses("merged-too"))
                .containsExactly("It cannot be decoded: the field name is missing");
        for (String stream : both) {
            assertThat(application.calls(stream)).containsExactly("a 1", "b 1", "c 1", "d 1", "e 1", "f 1", "g 1");
            assertThat(streams.redis.exists("backoff:app:{" + stream + "}")).isFalse();
            assertThat(streams.redis
                            .xinfoStream("stream:retries:app:{" + stream + "}")
                            .getLastGeneratedId())
                    .isEqualTo(new StreamEntryID());
        }
    }

    @Test
    void aHungMethodGivesUpItsEntriesAndIsNotAliveUntilItReturns() {
        // After quick calls, entries are read ahead.
        streams.add("hanging", IntStream.range(0, 200).mapToObj(n -> "quick").toArray(String[]::new));
        streams.awaitFinished("hanging");
        assertThat(health.getLiveness().isDown()).isFalse();

        streams.add("hanging", "hangs", "waits");

        eventually().until(() -> health.getLiveness().isDown());
        eventually()
                .until(() -> streams
                        .redis
                        .xpending(
                                "hanging",
                                "app",
                                XPendingParams.xPendingParams().count(9))
                        .stream()
                        .allMatch(entry -> entry.getIdleTime() > 3_600_000));
        application.proceed.release();
        eventually().until(() -> application.calls("hanging").containsAll(List.of("hangs 2", "waits 1")));
        assertThat(health.getLiveness().isDown()).isFalse();
    }

    @Test
    void anUnorderedMethodRunsUpToMaxInFlightAtOnce() {
        streams.add("side-by-side", "a", "b", "c", "d", "e", "f");

        eventually().until(() -> application.calls("side-by-side").size() >= 4);
        assertThat(streams.group("side-by-side").getPending()).isEqualTo(4);

        application.proceed.release(6);
        streams.awaitFinished("side-by-side");
    }

    @Test
    void copiesOfAnOrderedChannelRunSideBySideOnOneStreamWhichIsTrimmed() {
        streams.add("{app}:copies", "a", "b");

        eventually().until(() -> application.calls("{app}:copies").size() == 2);
        application.proceed.release(2);

        eventually().until(() -> streams.names("{app}:copies").equals(List.of("b")));
        streams.awaitFinished("{app}:copies");
        assertThat(application.calls("{app}:copies")).containsExactlyInAnyOrder("a 1", "b 1");
    }

    @Test
    void aStopFinishesTheCallThatIsRunningAndStartsNoOther() {
        streams.add("draining", "running", "waiting");
        eventually().until(() -> !application.calls("draining").isEmpty());

        Future<?> stopped = channels.incoming.stream()
                .filter(channel -> channel.name.equals("draining"))
                .findFirst()
                .orElseThrow()
                .stop();
        application.proceed.release();
        EventLoop.await(stopped);

        assertThat(streams.names("drained")).containsExactly("running");
        assertThat(application.calls("draining")).containsExactly("running 1");
    }

    @Test
    void aResultThatIsNoRecordOrHasNoEndMakesItsEntryADeadLetter() {
        streams.add("unfit", "text", "endless");

        streams.awaitFinished("unfit");

        assertThat(streams.deadLetterCauses("unfit"))
                .satisfiesExactly(
                        cause -> assertThat(cause).contains("String is not a record"),
                        cause -> assertThat(cause).contains("at most 1000"));
        assertThat(streams.redis.exists("unfit-out")).isFalse();
    }

    @Test
    void anEmitterSendsABurstInOrderAndInItsCallersTrace() {
        List<String> names = IntStream.range(0, 1_000).mapToObj(n -> "" + n).toList();
        Span caller = tracer.spanBuilder("caller").startSpan();

        try (Scope ignored = caller.makeCurrent()) {
            CompletableFuture.allOf(names.stream()
                            .map(name -> emitter.send(new Job(name)).toCompletableFuture())
                            .toArray(CompletableFuture[]::new))
                    .join();
        }

        assertThat(streams.names("sent")).isEqualTo(names);
        assertThat(streams.values("sent", "traceparent").stream().distinct())
                .singleElement()
                .asString()
                .contains(caller.getSpanContext().getTraceId());
    }

    @Test
    void aMethodWithNoInputFillsAStreamThatIsTrimmedIfAsked() {
        eventually().until(() -> streams.names("counted").equals(List.of("997", "998", "999")));
    }

    @Test
    void theApplicationsOwnClientKeepsItsSettings() {
        streams.redis.set("greeting", "hello");

        assertThat(client.value(String.class).get("greeting")).isEqualTo("hello");
        assertThat(application.clientOptions.getNetClientOptions().getHostnameVerificationAlgorithm())
                .isEmpty();
        assertThat(application.clientOptions.getNetClientOptions().getMetricsName())
                .isEqualTo("redis|<default>");
    }

    private double counted(String what) {
        return meters.get("orderflow.entries." + what)
                .tag("stream", "uploads")
                .counter()
                .count();
    }
}
