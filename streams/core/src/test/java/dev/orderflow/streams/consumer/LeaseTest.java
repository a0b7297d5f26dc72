package dev.orderflow.streams.consumer;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.streams.Jobs;
import dev.orderflow.streams.Outcome;
import dev.orderflow.streams.TestConsumer;
import dev.orderflow.streams.admin.StreamBrowser;
import dev.orderflow.streams.entry.EntryAddress;
import dev.orderflow.streams.redis.EventLoop;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.resps.StreamPendingEntry;

/** Who owns an entry, and what happens when its owner is slow, hung or dead. */
class LeaseTest {
    private static final Duration CLAIM_IDLE = Duration.ofSeconds(2);
    private static final Duration LONG_AGO = Duration.ofHours(1);

    @AutoClose
    private final Jobs jobs = new Jobs();

    @Test
    void entriesAddedBeforeAnyConsumerRanReachEveryGroup() {
        jobs.add(List.of("a", "b"));

        assertThat(jobs.consumer("worker").start(TestConsumer.FINISH).awaitRuns(2).ran)
                .containsExactly("a", "b");
        assertThat(jobs.consumer("auditor")
                        .in(Jobs.AUDITORS)
                        .start(TestConsumer.FINISH)
                        .awaitRuns(2)
                        .ran)
                .containsExactly("a", "b");
    }

    @Test
    void anOperatorsHandOverIsNotCountedAsACrash() {
        var entry = new EntryAddress(jobs.add("a").toString(), jobs.partition);
        var browser = new StreamBrowser(jobs.admin(), jobs.topology, "jobs");
        jobs.read(Jobs.WORKERS.name(), "first", 1);
        TestConsumer second = jobs.consumer("second").start(TestConsumer.FINISH);
        eventually().until(() -> jobs.consumers().contains("second"));

        EventLoop.await(browser.handOver(Jobs.WORKERS.name(), entry, "second"));

        assertThat(second.awaitRuns(1).contexts.get(0).attempt()).isOne();
    }

    @Test
    void slowWorkIsNotTakenOverEvenWithMoreEntriesThanSlots() {
        TestConsumer a = jobs.consumer("a").slots(2).claimIdle(Duration.ofSeconds(5));
        TestConsumer b = jobs.consumer("b").slots(2).claimIdle(Duration.ofSeconds(5));
        a.start(job -> a.finishAfter(Duration.ofSeconds(8)));
        b.start(job -> b.finishAfter(Duration.ofSeconds(8)));

        jobs.add(Jobs.numbered(6));
        jobs.awaitFinished();

        assertThat(Stream.concat(a.ran.stream(), b.ran.stream())).containsExactlyInAnyOrderElementsOf(Jobs.numbered(6));
        assertThat(a.counted("reclaimed") + b.counted("reclaimed")).isZero();
    }

    @Test
    void aSlowEntryDoesNotHoldUpItsNeighbours() {
        jobs.add("slow");
        jobs.add(Jobs.numbered(20));

        TestConsumer worker = jobs.consumer("worker")
                .slots(2)
                .start(job -> (job.equals("slow") ? TestConsumer.HANG : TestConsumer.FINISH).handle(job));

        eventually().until(() -> worker.counted("handled") == 20);
        assertThat(jobs.pending()).hasSize(1);
    }

    @Test
    void aFullConsumerLeavesTheRestUnreadForOthers() {
        jobs.add(Jobs.numbered(50));
        TestConsumer full =
                jobs.consumer("full").slots(4).start(TestConsumer.HANG).awaitRuns(4);

        TestConsumer other = jobs.consumer("other").start(TestConsumer.FINISH).awaitRuns(46);

        assertThat(full.ran).hasSize(4).doesNotContainAnyElementsOf(List.copyOf(other.ran));
    }

    @Test
    void hungWorkIsTriedAgainAfterTheDeadlineAndItsLateAnswerIgnored() {
        Promise<Outcome> hung = Promise.promise();
        var first = new AtomicBoolean(true);
        jobs.add("a");

        TestConsumer worker = jobs.consumer("worker")
                .slots(1)
                .deadline(Duration.ofSeconds(1))
                .start(job -> {
                    if (first.getAndSet(false)) {
                        return hung.future();
                    }
                    hung.complete(Outcome.fail("too late"));
                    return TestConsumer.FINISH.handle(job);
                });

        jobs.awaitFinished();
        assertThat(worker.ran).containsExactly("a", "a");
        assertThat(jobs.listDeadLetters()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"done", "dead letter", "postponed", "failed"})
    void aConsumerThatLostAnEntryCannotCommitIt(String ending) {
        Promise<Outcome> outcome = Promise.promise();
        jobs.add("a");
        TestConsumer loser =
                jobs.consumer("loser").start(job -> outcome.future()).awaitRuns(1);

        jobs.giveAllTo("winner", Duration.ZERO);
        switch (ending) {
            case "done" -> outcome.complete(Outcome.done());
            case "dead letter" -> outcome.complete(Outcome.fail("no"));
            case "postponed" -> outcome.complete(Outcome.postpone(Duration.ofHours(1)));
            default -> outcome.fail("down");
        }
        EventLoop.await(loser.stop(Jobs.PATIENCE));

        assertThat(jobs.pending())
                .extracting(StreamPendingEntry::getConsumerName)
                .containsExactly("winner");
        assertThat(jobs.listDeadLetters()).isEmpty();
        assertThat(jobs.inBackoff()).isZero();
    }

    @Test
    void twoProcessesUnderOneNameLeaveEachOthersWorkAlone() {
        TestConsumer a = jobs.consumer("twin").slots(2);
        TestConsumer b = jobs.consumer("twin").slots(2);
        a.start(job -> a.finishAfter(Duration.ofSeconds(4)));
        b.start(job -> b.finishAfter(Duration.ofSeconds(4)));

        jobs.add(Jobs.numbered(4));
        jobs.awaitFinished();

        assertThat(Stream.concat(a.ran.stream(), b.ran.stream())).containsExactlyInAnyOrderElementsOf(Jobs.numbered(4));
    }

    @Test
    void aRestartedConsumerPicksUpItsOwnEntriesWithoutWaitingForTheClaimTime() {
        jobs.add(List.of("a", "b"));
        jobs.consumer("worker").start(TestConsumer.HANG).awaitRuns(2).kill();

        TestConsumer restarted = jobs.consumer("worker").claimIdle(LONG_AGO).start(TestConsumer.FINISH);

        jobs.awaitFinished();
        assertThat(restarted.ran).containsExactly("a", "b");
    }

    @Test
    void aDeadConsumersThreeEntriesFinishBeforeItIsRemoved() {
        jobs.add(List.of("a", "b", "c"));
        jobs.consumer("dead").start(TestConsumer.HANG).awaitRuns(3).kill();

        TestConsumer heir = jobs.consumer("heir").claimIdle(CLAIM_IDLE).start(TestConsumer.FINISH);

        eventually().untilAsserted(() -> assertThat(jobs.consumers()).containsExactly("heir"));
        jobs.awaitFinished();
        assertThat(heir.ran).containsExactlyInAnyOrder("a", "b", "c");
    }

    @Test
    void aDepartedConsumerIsRemovedOnlyOnceItHoldsNothing() {
        jobs.add("a");
        jobs.read("workers", "holding", 1);
        jobs.redis.xgroupCreateConsumer(jobs.key, "workers", "empty");
        var departed = new DepartedConsumers(jobs.consumer("other").connect(), Duration.ZERO);

        eventually().until(() -> {
            EventLoop.await(departed.remove(source("other")));
            return !jobs.consumers().contains("empty");
        });

        assertThat(jobs.consumers()).containsExactly("holding");
        assertThat(jobs.pending()).hasSize(1);
    }

    @Test
    void oneSweepReclaimsAllFiveThousandEntriesOfADeadConsumer() {
        jobs.add(Jobs.numbered(5_000));
        jobs.read("workers", "dead", 5_000);
        jobs.giveAllTo("dead", LONG_AGO);
        var inFlight = new InFlightEntries(10, 10, delivery -> Promise.promise().future());

        EventLoop.await(new Reclaimer(jobs.consumer("heir").connect(), inFlight, CLAIM_IDLE).sweep(source("heir")));

        assertThat(inFlight.all()).hasSize(5_000);
        assertThat(jobs.pending())
                .extracting(StreamPendingEntry::getConsumerName)
                .containsOnly("heir");
    }

    private StreamPartition source(String consumer) {
        return new StreamPartition(
                Jobs.WORKERS,
                new ConsumerSettings(consumer, 1, CLAIM_IDLE, LONG_AGO, LONG_AGO, LONG_AGO, 10),
                "jobs",
                jobs.partition,
                EntryMeters.of(new SimpleMeterRegistry(), "jobs", Jobs.WORKERS));
    }
}
