package dev.orderflow.streams.retry;

import static dev.orderflow.testkit.Patience.eventually;
import static io.vertx.core.Future.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.streams.Jobs;
import dev.orderflow.streams.TemporaryFailure;
import dev.orderflow.streams.TestConsumer;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LeastDelayTest {
    @AutoClose
    private final Jobs jobs = new Jobs();

    @Test
    void aDelayThatTheHandlerAsksForCountsTowardTheAgeLimitAndNeverPassesIt() {
        jobs.add("job");

        TestConsumer worker = jobs.consumer("worker")
                .retryMaxAge(Duration.ofSeconds(2))
                .start(job -> failedFuture(new TemporaryFailure("Come back next year", Duration.ofDays(365))));

        eventually().until(() -> jobs.listDeadLetters().size() == 1);
        assertThat(jobs.listDeadLetters().get(0).cause()).contains("Still failing", "Come back next year");
        assertThat(worker.contexts).hasSizeLessThanOrEqualTo(2);
    }
}
