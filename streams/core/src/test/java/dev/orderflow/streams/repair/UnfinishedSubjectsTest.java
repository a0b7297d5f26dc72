package dev.orderflow.streams.repair;

import static dev.orderflow.testkit.Patience.eventually;
import static io.vertx.core.Future.succeededFuture;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.streams.Jobs;
import dev.orderflow.streams.Outcome;
import dev.orderflow.streams.topology.StreamKeys;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import redis.clients.jedis.StreamEntryID;

class UnfinishedSubjectsTest {
    @Property(tries = 12, seed = "7")
    void hasExactlyWhatIsUnreadOrPending(
            @ForAll @IntRange(max = 1_300) int read, @ForAll @IntRange(min = 1, max = 9) int ackEvery) {
        try (var jobs = new Jobs()) {
            List<String> names = Jobs.numbered(1_300);
            List<StreamEntryID> ids = jobs.add(names);
            if (read > 0) {
                jobs.read("workers", "reader", read);
                jobs.redis.xack(
                        jobs.key,
                        "workers",
                        IntStream.range(0, read)
                                .filter(n -> n % ackEvery == 0)
                                .mapToObj(ids::get)
                                .toArray(StreamEntryID[]::new));
            }
            var unfinished = new UnfinishedSubjects(jobs.admin(), jobs.topology, jobs.partition, "job");
            unfinished.refresh();
            jobs.add("later");
            unfinished.refresh();

            assertThat(IntStream.range(0, names.size()))
                    .allMatch(n -> unfinished.has("workers", names.get(n)) == (n >= read || n % ackEvery != 0));
            assertThat(names).allMatch(name -> unfinished.has("auditors", name));
            assertThat(unfinished.has("workers", "later")).isTrue();
            assertThat(unfinished.hasInAnyGroup("never")).isFalse();
        }
    }

    @Example
    void hasRetriesAndDeadLettersAndSaysWhenThereAreTooManyRetriesToRead() {
        try (var jobs = new Jobs()) {
            jobs.add(List.of("waits", "fails", "done"));
            Map<String, Outcome> outcomes = Map.of(
                    "waits",
                    Outcome.postpone(Duration.ofHours(1)),
                    "fails",
                    Outcome.fail("no"),
                    "done",
                    Outcome.done());
            jobs.consumer("worker")
                    .start(job -> succeededFuture(outcomes.get(job)))
                    .awaitRuns(3);
            eventually().until(() -> jobs.pending().isEmpty());
            var unfinished = new UnfinishedSubjects(jobs.admin(), jobs.topology, jobs.partition, "job");

            unfinished.refresh();

            assertThat(outcomes.keySet())
                    .filteredOn(job -> unfinished.has("workers", job))
                    .containsOnly("waits", "fails");
            assertThat(unfinished.isComplete()).isTrue();
            jobs.redis.zadd(
                    StreamKeys.backoff(Jobs.AUDITORS, jobs.partition),
                    Jobs.numbered(UnfinishedSubjects.MAX_RETRIES).stream().collect(toMap(job -> job, job -> 1e15)));
            unfinished.refresh();
            assertThat(unfinished.isComplete()).isFalse();
        }
    }

    @Example
    void hasAnyNumberOfDeadLetters() {
        try (var jobs = new Jobs()) {
            List<String> names = Jobs.numbered(UnfinishedSubjects.MAX_RETRIES + 10);
            jobs.add(names);
            jobs.consumer("worker").start(job -> succeededFuture(Outcome.fail("no")));
            eventually().until(() -> jobs.redis.xlen(StreamKeys.deadLetters(jobs.partition)) == names.size());
            var unfinished = new UnfinishedSubjects(jobs.admin(), jobs.topology, jobs.partition, "job");

            unfinished.refresh();

            assertThat(unfinished.isComplete()).isTrue();
            assertThat(names).allMatch(name -> unfinished.has("workers", name));
            assertThat(unfinished.has("workers", "never")).isFalse();
        }
    }
}
