package dev.orderflow.streams.redis;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.BiFunction;

/**
 * Lets callers hand over one item at a time while Redis sees whole batches. Each key has one batch in flight, and what
 * arrives meanwhile forms the next. An idle system sends a batch of one at once, and a busy one
 * shares a script call and an fsync among hundreds.
 *
 * @param <K> what items must have in common to share a batch, such as their partition
 */
public final class Batcher<K, T, R> {
    /** Keeps a script call to a few milliseconds, and below the 8,000 values that Lua can unpack. */
    static final int MAX_ITEMS = 500;

    private record Waiting<T, R>(T item, Promise<R> result) {}

    private final EventLoop loop;
    private final Duration spacing;
    private final BiFunction<K, List<T>, Future<List<R>>> send;
    private final Map<K, Queue<Waiting<T, R>>> busy = new HashMap<>();

    /** The keys whose next batch goes out in the next round. */
    private List<K> due = new ArrayList<>();

    private long nextRoundAt = System.nanoTime();

    /** {@code send} must answer with one result for each item, in the same order. */
    public Batcher(EventLoop loop, BiFunction<K, List<T>, Future<List<R>>> send) {
        this(loop, Duration.ZERO, send);
    }

    /**
     * For items that come one by one and too slowly to queue up by themselves. After a round of batches with more than
     * one item, the next waits for {@code spacing}. So a lone caller never waits.
     */
    public Batcher(EventLoop loop, Duration spacing, BiFunction<K, List<T>, Future<List<R>>> send) {
        this.loop = loop;
        this.spacing = spacing;
        this.send = send;
    }

    /** May be called from any thread. The future completes on the loop. */
    public Future<R> submit(K key, T item) {
        var waiting = new Waiting<T, R>(item, Promise.promise());
        loop.run(() -> busy.computeIfAbsent(key, this::open).add(waiting));
        return waiting.result().future();
    }

    private Queue<Waiting<T, R>> open(K key) {
        joinNextRound(key);
        return new ArrayDeque<>();
    }

    private void joinNextRound(K key) {
        if (due.isEmpty()) {
            long wait = nextRoundAt - System.nanoTime();
            if (wait > 0) {
                loop.sleep(Duration.ofNanos(wait)).onComplete(woken -> sendRound());
            } else {
                loop.soon(this::sendRound);
            }
        }
        due.add(key);
    }

    private void sendRound() {
        List<K> keys = due;
        due = new ArrayList<>();
        if (keys.stream().mapToInt(key -> requireNonNull(busy.get(key)).size()).sum() > 1) {
            nextRoundAt = System.nanoTime() + spacing.toNanos();
        }
        keys.forEach(key -> loop.soon(() -> flush(key)));
    }

    private void flush(K key) {
        Queue<Waiting<T, R>> queue = requireNonNull(busy.get(key));
        if (queue.isEmpty()) {
            busy.remove(key);
            return;
        }
        int size = Math.min(queue.size(), MAX_ITEMS);
        List<T> items = new ArrayList<>(size);
        List<Promise<R>> results = new ArrayList<>(size);
        while (items.size() < size) {
            Waiting<T, R> next = queue.remove();
            items.add(next.item());
            results.add(next.result());
        }
        EventLoop.attempt(() -> send.apply(key, items)).onComplete(reply -> {
            joinNextRound(key);
            if (reply.failed()) {
                results.forEach(result -> result.fail(reply.cause()));
                return;
            }
            for (int i = 0; i < size; i++) {
                results.get(i).complete(reply.result().get(i));
            }
        });
    }
}
