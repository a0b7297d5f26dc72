package dev.orderflow.shop.orderstore;

import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.store.Turns;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a payment gateway keeps on an order's hash. Every answer has reached the replicas before money moves on it.
 * Those that return no future block.
 */
public final class PaymentNotes {
    private static final Script RECORD_INTENT = Script.load(PaymentNotes.class, "orders/record-intent");
    private static final Script NOTE = Script.load(PaymentNotes.class, "orders/note-on-order");
    private static final Duration ALONE_FOR = Duration.ofSeconds(20);
    private static final String SPOILED_KEYS = "spoiledKeys:";
    private static final String CAUSE = "failedRefundCause";
    private static final String REPLAYED = "failedRefundReplayed";

    /**
     * The latest failure of an order's refund.
     *
     * @param id of the newest refund that had failed by then, or {@code refused} if there was none
     * @param replayed whether an operator's replay has begun since
     */
    public record FailedRefund(String id, @Nullable String cause, boolean replayed) {}

    private final Store store;

    public PaymentNotes(Store store) {
        this.store = store;
    }

    /** Returns the order as it then stands. Only the intent that it names may be confirmed. */
    public Order offerIntent(String orderId, String gateway, String intentId) {
        return offer(orderId, gateway, "reference", intentId);
    }

    /** Competes with {@link #offerIntent}, so that one worker cannot decline an order while another charges it. */
    public Order offerRefusal(String orderId, String gateway, String reason) {
        return offer(orderId, gateway, "reason", reason);
    }

    /** The order is cancelled, and its charge took no money and never will. */
    public Future<?> noteVoided(String orderId) {
        return run(NOTE, orderId, OrderHash.VOIDED, "1");
    }

    /** The buyer has paid with a method that settles later. */
    public Future<?> noteSettling(String orderId, Instant checkAgainAt) {
        return run(NOTE, orderId, Fields.CHECK_AGAIN_AT, checkAgainAt.toString());
    }

    /** No other refund is tried until {@link #noteReplayedRefund}. */
    public void noteFailedRefund(String orderId, String refundId, String cause) {
        EventLoop.await(run(NOTE, orderId, OrderHash.FAILED_REFUND, refundId, CAUSE, cause, REPLAYED, "0"));
    }

    public void noteReplayedRefund(String orderId) {
        EventLoop.await(run(NOTE, orderId, REPLAYED, "1"));
    }

    public Optional<FailedRefund> failedRefund(String orderId) {
        String key = OrderKeys.order(store, orderId);
        Map<String, String> hash = Replies.fields(EventLoop.await(
                store.redis().send(key, Request.cmd(Command.HGETALL).arg(key))));
        return Optional.ofNullable(hash.get(OrderHash.FAILED_REFUND))
                .map(id -> new FailedRefund(id, hash.get(CAUSE), "1".equals(hash.get(REPLAYED))));
    }

    /** Runs the work unless another worker is making this refund. One that has died is waited for a short while. */
    public <T> Optional<T> aloneWithRefund(String orderId, String refundId, Supplier<T> work) {
        String key = OrderKeys.refunding(store.partitionOf(orderId), orderId, refundId);
        long began = System.nanoTime();
        if (!EventLoop.await(Turns.take(store.redis(), key, ALONE_FOR))) {
            return Optional.empty();
        }
        try {
            return Optional.of(work.get());
        } finally {
            if (System.nanoTime() - began < ALONE_FOR.toNanos()) {
                EventLoop.await(
                        store.redis().send(key, Request.cmd(Command.DEL, key)).otherwiseEmpty());
            }
        }
    }

    /** How many of a refund's idempotency keys Stripe has stored an error under, and when the latest. */
    public record KeyErrors(int count, Instant latest) {}

    public KeyErrors spoiledKeys(String orderId, String refundId) {
        String key = OrderKeys.order(store, orderId);
        Response stored = EventLoop.await(
                store.redis().sendDurably(key, Request.cmd(Command.HGET, key, SPOILED_KEYS + refundId)));
        String[] words = Objects.toString(stored, "0 " + Instant.EPOCH).split(" ", 2);
        return new KeyErrors(Integer.parseInt(words[0]), Instant.parse(words[1]));
    }

    public void noteSpoiledKeys(String orderId, String refundId, int count) {
        EventLoop.await(run(NOTE, orderId, SPOILED_KEYS + refundId, count + " " + Instant.now()));
    }

    private Order offer(String orderId, String gateway, String field, String value) {
        return OrderHash.read(
                orderId,
                Replies.fields(EventLoop.await(run(RECORD_INTENT, orderId, "gateway", gateway, field, value))));
    }

    private Future<Response> run(Script script, String orderId, String... fields) {
        return store.redis()
                .sendDurably(script.call().key(OrderKeys.order(store, orderId)).args(List.of(fields)));
    }
}
