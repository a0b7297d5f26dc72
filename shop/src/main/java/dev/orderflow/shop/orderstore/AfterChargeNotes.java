package dev.orderflow.shop.orderstore;

import static java.util.stream.Collectors.toMap;

import dev.orderflow.shop.domain.AfterCharge;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.topology.Partition;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Keeps on an order's hash what has become of its charge, and counts the changes that the owner should hear of. */
public final class AfterChargeNotes {
    private static final Script NOTE = Script.load(AfterChargeNotes.class, "orders/note-after-charge");
    private static final String REVIEWS = "reviews";

    private final Store store;

    public AfterChargeNotes(Store store) {
        this.store = store;
    }

    /**
     * Asks the provider and stores its answer. If another worker has stored one meanwhile, either could be the newer,
     * so it asks again. It blocks.
     */
    public void update(String orderId, Function<Order, AfterCharge> provider) {
        String key = OrderKeys.order(store, orderId);
        boolean stored = false;
        while (!stored) {
            Map<String, String> hash = Replies.fields(EventLoop.await(
                    store.redis().send(key, Request.cmd(Command.HGETALL).arg(key))));
            if (!OrderHash.isOrder(hash)) {
                return;
            }
            Order order = OrderHash.read(orderId, hash);
            AfterCharge now = provider.apply(order);
            Partition partition = store.partitionOf(orderId);
            ScriptCall call = NOTE.call()
                    .key(key)
                    .key(OrderKeys.chargeChanges(partition))
                    .key(OrderKeys.ledger(partition))
                    .key(OrderKeys.attention(partition))
                    .arg(orderId)
                    .arg(hash.getOrDefault(REVIEWS, "0"))
                    .arg(AfterChargeFields.write(now))
                    .packed(now.changesFrom(order).stream()
                            .map(AfterCharge.Change::label)
                            .toList());
            now.movements()
                    .forEach(movement ->
                            call.arg(OrderHash.micros(movement.at())).arg(orderId + " " + movement.id()));
            stored = EventLoop.await(store.redis().sendDurably(call)).toBoolean();
        }
    }

    /** How often each change has been seen in the life of the store. */
    public Future<Map<AfterCharge.Change, Long>> counts() {
        return Futures.each(store.partitions(), partition -> {
                    String key = OrderKeys.chargeChanges(partition);
                    return store.redis()
                            .send(key, Request.cmd(Command.HGETALL).arg(key))
                            .map(Replies::fields);
                })
                .map(partitions -> Stream.of(AfterCharge.Change.values())
                        .collect(toMap(
                                change -> change,
                                change -> partitions.stream()
                                        .mapToLong(counts -> Long.parseLong(counts.getOrDefault(change.label(), "0")))
                                        .sum())));
    }
}
