package dev.orderflow.streams.redis;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BatcherTest {
    @AutoClose
    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));

    private final EventLoop loop = new EventLoop(vertx);
    private final List<Integer> sizes = new CopyOnWriteArrayList<>();
    private final Batcher<String, Integer, Integer> negate = new Batcher<>(loop, (key, items) -> {
        sizes.add(items.size());
        return items.contains(0)
                ? failedFuture("zero")
                : succeededFuture(items.stream().map(n -> -n).toList());
    });

    @Test
    void whatWaitsTravelsTogetherAndEachCallerGetsItsOwnAnswer() {
        List<Integer> items =
                IntStream.rangeClosed(1, Batcher.MAX_ITEMS + 7).boxed().toList();

        List<Integer> answers = EventLoop.await(loop.call(() -> Futures.each(items, n -> negate.submit("key", n))));

        assertThat(answers).isEqualTo(items.stream().map(n -> -n).toList());
        assertThat(sizes).containsExactly(Batcher.MAX_ITEMS, 7);
    }

    @Test
    void spacingHoldsBackACrowdAndNeverALoneCaller() {
        var spaced = new Batcher<String, Integer, Integer>(
                loop, Duration.ofHours(1), (key, items) -> succeededFuture(items));
        for (int n = 0; n < 3; n++) {
            assertThat(EventLoop.await(spaced.submit("key", n))).isEqualTo(n);
        }
        EventLoop.await(loop.call(() -> Futures.each(List.of("key", "other"), key -> spaced.submit(key, 0))));

        Future<Integer> next = spaced.submit("third", 0);
        EventLoop.await(negate.submit("key", 1));
        EventLoop.await(negate.submit("key", 1));

        assertThat(next.isComplete()).isFalse();
    }

    @Test
    void aFailedBatchDoesNotStopTheNext() {
        assertThatThrownBy(() -> EventLoop.await(negate.submit("key", 0))).hasMessageContaining("zero");

        assertThat(EventLoop.await(negate.submit("key", 1))).isEqualTo(-1);
    }
}
