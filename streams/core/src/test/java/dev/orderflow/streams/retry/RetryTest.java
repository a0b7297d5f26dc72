package dev.orderflow.streams.retry;

import static dev.orderflow.testkit.Patience.eventually;
import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.streams.EntryContext;
import dev.orderflow.streams.Jobs;
import dev.orderflow.streams.Outcome;
import dev.orderflow.streams.TestConsumer;
import dev.orderflow.streams.deadletter.DeadLetter;
import dev.orderflow.streams.repair.UnfinishedSubjects;
import dev.orderflow.streams.topology.StreamKeys;
import java.io.IOException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.StreamEntryID;

class RetryTest {
    @AutoClose
    private final Jobs jobs = new Jobs();

    @Test
    void aWaitingRetryHoldsNoSlotAndSurvivesARestart() {
        jobs.add(List.of("later", "now"));
        TestConsumer first = jobs.consumer("first")
                .slots(1)
                .start(job ->
                        succeededFuture(job.equals("later") ? Outcome.postpone(Duration.ofHours(1)) : Outcome.done()));
        eventually().until(() -> first.counted("handled") == 1);
        first.kill();
        assertThat(jobs.pending()).isEmpty();

        String backoff = StreamKeys.backoff(Jobs.WORKERS, jobs.partition);
        jobs.redis.zadd(backoff, 0, jobs.redis.zrange(backoff, 0, 0).get(0));
        TestConsumer second = jobs.consumer("second").start(TestConsumer.FINISH);

        jobs.awaitFinished();
        assertThat(second.ran).containsExactly("later");
    }

    @Test
    void anHoursOutageMakesNoDeadLettersFloodsNoLogAndClearsByItself() {
        class Outage extends RuntimeException {}
        List<String> warnings = new CopyOnWriteArrayList<>();
        Logger log = Logger.getLogger("dev.orderflow.streams.consumer.OutcomeCommitter");
        var listener = new StreamHandler() {
            @Override
            public synchronized void publish(LogRecord line) {
                warnings.add(line.getMessage());
            }
        };
        log.addHandler(listener);
        Jobs.numbered(50).forEach(job -> addRetry(job, 150, Duration.ofHours(1)));
        var down = new AtomicBoolean(true);

        TestConsumer worker = jobs.consumer("worker")
                .start(job -> down.get() ? failedFuture(new Outage()) : TestConsumer.FINISH.handle(job));
        worker.awaitRuns(150);
        down.set(false);
        jobs.awaitFinished();
        log.removeHandler(listener);

        eventually().until(() -> worker.counted("handled") == 50);
        assertThat(jobs.listDeadLetters()).isEmpty();
        assertThat(warnings).filteredOn(line -> line.contains("Outage")).hasSize(1);
    }

    @Test
    void anEntryThatStillFailsPastTheAgeLimitBecomesADeadLetter() {
        StreamEntryID id = jobs.add("a");

        TestConsumer worker =
                jobs.consumer("worker").retryMaxAge(Duration.ofSeconds(1)).start(TestConsumer.FAIL);

        eventually().until(() -> !jobs.listDeadLetters().isEmpty());
        DeadLetter letter = jobs.listDeadLetters().get(0);
        assertThat(letter.cause()).matches("Still failing after \\d+ s: The provider is down");
        assertThat(letter.attempts()).isEqualTo(worker.ran.size()).isGreaterThan(1);
        assertThat(letter.entryId()).isEqualTo(id.toString());
        assertThat(letter.stream()).isEqualTo("jobs");
        assertThat(letter.payload()).isEqualTo(Map.of("job", "a"));
    }

    @Test
    void aRetryCarriesOnlyItsLastErrorInPlainWords() {
        jobs.add("a");
        var errors = new ArrayDeque<>(List.of(
                new CompletionException(new IOException("The line is busy")), new UnknownHostException("mail")));
        String retries = StreamKeys.stream(Jobs.WORKERS.retryStream(), jobs.partition);
        jobs.redis.xgroupCreate(retries, "holds-up-trimming", new StreamEntryID(), false);

        jobs.consumer("worker")
                .start(job -> errors.isEmpty() ? TestConsumer.FINISH.handle(job) : failedFuture(errors.remove()));

        eventually().until(() -> jobs.redis.xlen(retries) == 2);
        assertThat(jobs.redis.xrange(retries, "-", "+"))
                .extracting(entry -> entry.getFields().get("_lastError"))
                .containsExactly("The line is busy", "UnknownHostException mail");
    }

    @Test
    void timeInWhichNobodyTriedDoesNotCountTowardTheAgeLimit() {
        String twoDaysAgo =
                Long.toString(System.currentTimeMillis() - Duration.ofDays(2).toMillis());
        addToRetries("_stream", "jobs", "_id", twoDaysAgo + "-0", "_attempts", "3", "_since", twoDaysAgo, "job", "a");
        var first = new AtomicBoolean(true);

        TestConsumer worker = jobs.consumer("worker")
                .start(job -> (first.getAndSet(false) ? TestConsumer.FAIL : TestConsumer.FINISH).handle(job));

        jobs.awaitFinished();
        assertThat(jobs.listDeadLetters()).isEmpty();
        assertThat(worker.contexts).extracting(EntryContext::attempt).containsExactly(4, 5);
        assertThat(worker.contexts.get(1).failingFor()).isPositive().isLessThan(Duration.ofHours(1));
    }

    @Test
    void aScheduledEntryIsNoUnfinishedWorkUntilItIsDue() {
        jobs.add("later");
        TestConsumer first =
                jobs.consumer("first").start(job -> succeededFuture(Outcome.schedule(Duration.ofHours(1))));
        String scheduled = StreamKeys.scheduled(Jobs.WORKERS, jobs.partition);
        eventually().until(() -> jobs.redis.zcard(scheduled) == 1);
        jobs.awaitFinished();
        first.kill();
        var unfinished = new UnfinishedSubjects(jobs.admin(), jobs.topology, jobs.partition, "job");
        unfinished.refresh();
        assertThat(unfinished.has(Jobs.WORKERS.name(), "later")).isFalse();

        jobs.redis.zadd(scheduled, 0, jobs.redis.zrange(scheduled, 0, 0).get(0));
        unfinished.refresh();
        assertThat(unfinished.has(Jobs.WORKERS.name(), "later")).isTrue();
        TestConsumer second = jobs.consumer("second").start(TestConsumer.FINISH);

        second.awaitRuns(1);
        assertThat(second.ran).containsExactly("later");
    }

    @Test
    void aPostponedEntryHasNoAgeLimit() {
        addRetry("a", 1, Duration.ofDays(30));

        jobs.consumer("worker").start(job -> succeededFuture(Outcome.postpone(Duration.ofHours(1))));

        eventually().until(() -> jobs.inBackoff() == 1);
        assertThat(jobs.listDeadLetters()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"exception", "error", "null"})
    void aHandlerThatBreaksIsTriedAgainAndTheConsumerCarriesOn(String how) {
        var first = new AtomicBoolean(true);
        jobs.add(List.of("a", "b"));

        TestConsumer worker = jobs.consumer("worker")
                .start(job -> !first.getAndSet(false)
                        ? TestConsumer.FINISH.handle(job)
                        : switch (how) {
                            case "exception" -> throw new IllegalStateException();
                            case "error" -> throw new StackOverflowError();
                            default -> null;
                        });

        jobs.awaitFinished();
        assertThat(worker.ran).containsExactly("a", "b", "a");
    }

    @Test
    void aRetryWithADamagedEnvelopeStillGetsItsTurn() {
        addToRetries("_stream", "jobs", "_id", "rubbish", "_attempts", "many", "_failingFor", "ever", "job", "a");
        var first = new AtomicBoolean(true);

        TestConsumer worker = jobs.consumer("worker")
                .start(job -> (first.getAndSet(false) ? TestConsumer.FAIL : TestConsumer.FINISH).handle(job));

        jobs.awaitFinished();
        assertThat(worker.ran).containsExactly("a", "a");
    }

    private void addRetry(String job, int attempts, Duration failingFor) {
        addToRetries(
                "_stream",
                "jobs",
                "_id",
                "1-0",
                "_attempts",
                "" + attempts,
                "_failingFor",
                "" + failingFor.toMillis(),
                "job",
                job);
    }

    private void addToRetries(String... namesAndValues) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        jobs.redis.xadd(StreamKeys.stream(Jobs.WORKERS.retryStream(), jobs.partition), StreamEntryID.NEW_ENTRY, fields);
    }
}
