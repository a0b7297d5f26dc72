package dev.orderflow.streams.connector;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.streams.deadletter.DeadLetters;
import dev.orderflow.streams.redis.EventLoop;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(Streams.Server.class)
class SignaturesTest {
    private static final List<String> ONE_RESULT = List.of(
            "plain",
            "unordered",
            "non-blocking",
            "uni",
            "stage",
            "message",
            "message-uni",
            "message-emitter",
            "emitter",
            "chain",
            "stream-of-messages",
            "both");
    private static final List<String> TWO_RESULTS = List.of("list", "multi", "message-multi");
    private static final List<String> ALL =
            Stream.concat(ONE_RESULT.stream(), TWO_RESULTS.stream()).toList();

    @Inject
    RedisStreams connector;

    private Streams streams;

    @BeforeEach
    void connect() {
        streams = new Streams();
        ALL.forEach(stream -> streams.redis.del(stream + "-out", stream + "-copy"));
    }

    @AfterEach
    void disconnect() {
        streams.close();
    }

    @Test
    void everyMethodRetriesWhatFailsAndLeavesEachResultOnce() {
        ALL.forEach(stream -> streams.add(stream, "flaky", "none", "hopeless", "fine"));

        for (String stream : ALL) {
            awaitResults(stream, "flaky", "fine");
            assertThat(streams.deadLetterCauses(stream)).as(stream).containsExactly("it is hopeless");
        }
        for (String stream : ALL) {
            DeadLetters letters = connector.deadLetters(stream);
            EventLoop.await(
                    letters.replay(EventLoop.await(letters.list(null, 1)).get(0).id()));
        }

        ALL.forEach(stream -> awaitResults(stream, "flaky", "fine", "hopeless"));
        assertThat(streams.names("both-copy")).isEqualTo(streams.names("both-out"));
    }

    @Test
    void noEntryIsFinishedWhileItsResultCannotBeAdded() {
        List<String> atomic =
                ALL.stream().filter(name -> !name.equals("emitter")).toList();
        ALL.forEach(stream -> streams.redis.set(stream + "-out", "not a stream"));
        long before = refusals();

        ALL.forEach(stream -> streams.add(stream, "fine"));

        eventually().until(() -> refusals() > before + 3L * ALL.size());
        for (String stream : atomic) {
            eventually().alias(stream).until(() -> streams.group(stream).getPending() == 1);
        }
        assertThat(streams.redis.exists("both-copy")).isFalse();
        ALL.forEach(stream -> streams.redis.del(stream + "-out"));
        ALL.forEach(stream -> awaitResults(stream, "fine"));
    }

    private long refusals() {
        return streams.redis
                .info("errorstats")
                .lines()
                .filter(line -> line.startsWith("errorstat_WRONGTYPE"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }

    private void awaitResults(String stream, String... jobs) {
        List<String> expected = Stream.of(jobs)
                .flatMap(job -> TWO_RESULTS.contains(stream) ? Stream.of(job + 1, job + 2) : Stream.of(job))
                .toList();
        eventually().alias(stream).until(() -> streams.redis.xlen(stream + "-out") >= expected.size());
        streams.awaitFinished(stream);
        assertThat(streams.names(stream + "-out")).as(stream).containsExactlyInAnyOrderElementsOf(expected);
    }
}
