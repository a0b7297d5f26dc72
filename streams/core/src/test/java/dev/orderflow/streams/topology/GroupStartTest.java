package dev.orderflow.streams.topology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.streams.Jobs;
import dev.orderflow.streams.redis.EventLoop;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.StreamEntryID;

/** Groups that start from a time. */
class GroupStartTest {
    @AutoClose
    private final Jobs jobs = new Jobs();

    @Test
    void itGetsWhatWasAddedSinceThenAndItsBacklogIsRight() {
        for (int millis = 1; millis <= 50; millis++) {
            jobs.redis.xadd(jobs.key, new StreamEntryID(millis, 0), Map.of("job", "old"));
        }
        jobs.add(Jobs.numbered(200));

        create(Instant.ofEpochMilli(1_000));

        assertThat(jobs.report("late").backlog()).isEqualTo(200);
    }

    @Test
    void aTimeAheadOfRedisSkipsNothingThatIsAddedLater() {
        jobs.add("old");
        create(Instant.now().plus(Duration.ofHours(1)));
        jobs.add("new");

        assertThat(jobs.report("late").backlog()).isEqualTo(1);
    }

    private void create(Instant since) {
        Topology topology = jobs.topology.with(List.of(new Group("late", List.of("jobs"), since)));
        EventLoop.await(topology.create(jobs.admin()));
    }
}
