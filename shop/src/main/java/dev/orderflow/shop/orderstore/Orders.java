package dev.orderflow.shop.orderstore;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderEvent;
import dev.orderflow.shop.domain.OrderIds;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.shop.domain.Purchase;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.store.Streams;
import dev.orderflow.streams.PermanentFailure;
import dev.orderflow.streams.redis.Batcher;
import dev.orderflow.streams.redis.RedisException;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.topology.StreamKeys;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores new orders, and reads orders. {@link OrderCommitter} changes them. */
public final class Orders {
    private static final Script PLACE = Script.load(Orders.class, "orders/place-orders");

    /** An fsync costs Redis more than an order does, so orders that come close together wait to share one. */
    private static final Duration BETWEEN_BATCHES = Duration.ofMillis(4);

    private record Placing(String id, String userId, String email, List<String> hashFields, List<String> entryFields) {}

    private final Store store;
    private final Batcher<Partition, Placing, Long> placings;

    public Orders(Store store) {
        this.store = store;
        this.placings = new Batcher<>(store.redis().loop(), BETWEEN_BATCHES, this::placeAll);
    }

    /** Stores the order and adds its event in one step. Empty if an order with this id exists: then nothing changed. */
    public Future<Optional<Order>> place(
            String id, Purchase purchase, String fingerprint, @Nullable String traceparent) {
        var placing = new Placing(
                id,
                purchase.userId(),
                purchase.email(),
                OrderHash.write(purchase, fingerprint, traceparent),
                EventFields.details(new OrderEvent.OrderPlaced(id, purchase.lines(), purchase.charge()), traceparent));
        return placings.submit(store.partitionOf(id), placing)
                .map(micros -> micros == 0
                        ? Optional.empty()
                        : Optional.of(Order.placed(id, purchase, fingerprint, OrderHash.instant(micros), traceparent)));
    }

    /** Fails with {@link DamagedOrder} if what is stored cannot be read. */
    public Future<Optional<Order>> find(String id) {
        return find(id, false);
    }

    /** Like {@link #find}, but what it returns is sure to survive a failover. */
    public Future<Optional<Order>> findDurably(String id) {
        return find(id, true);
    }

    /**
     * The event's order, as proof that the event is true and that no failover can take it back. Ask for it before an
     * effect that cannot be undone. Without such an order the entry becomes a dead letter.
     */
    public Future<Order> requireRecorded(OrderEvent event) {
        return findDurably(event.orderId())
                .map(found -> found.filter(order -> order.history().containsKey(event.fact()))
                        .orElseThrow(() -> new PermanentFailure("No stored order has taken this step")));
    }

    private Future<Optional<Order>> find(String id, boolean durably) {
        if (!OrderIds.isValid(id)) {
            return succeededFuture(Optional.empty());
        }
        String key = OrderKeys.order(store, id);
        Request read = Request.cmd(Command.HGETALL).arg(key);
        return (durably ? store.redis().sendDurably(key, read) : store.redis().send(key, read))
                .recover(failure -> failedFuture(
                        RedisException.is(failure, "WRONGTYPE")
                                ? new DamagedOrder(id, "its key is not a hash")
                                : failure))
                .map(Replies::fields)
                .map(fields -> OrderHash.isOrder(fields) ? Optional.of(OrderHash.read(id, fields)) : Optional.empty());
    }

    private Future<List<Long>> placeAll(Partition partition, List<Placing> batch) {
        ScriptCall call = PLACE.call()
                .key(StreamKeys.stream(Streams.ORDERS, partition))
                .key(StreamKeys.tally(Streams.ORDERS, partition))
                .key(OrderKeys.byStatus(Status.PENDING, partition))
                .arg(OrderKeys.changes(store, partition.tag()))
                .arg(OrderTransition.PLACED.eventType());
        for (Placing placing : batch) {
            call.key(OrderKeys.order(partition, placing.id()))
                    .key(OrderKeys.byUser(placing.userId(), partition))
                    .key(OrderKeys.byEmail(placing.email(), partition))
                    .arg(placing.id())
                    .arg(placing.userId())
                    .packed(placing.hashFields())
                    .packed(placing.entryFields());
        }
        return store.redis().sendDurably(call).map(reply -> Replies.list(reply, Response::toLong));
    }
}
