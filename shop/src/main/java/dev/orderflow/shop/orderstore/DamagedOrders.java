package dev.orderflow.shop.orderstore;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.shop.domain.OrderIds;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.store.Hashes;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.RedisException;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.topology.Partition;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Shows and removes what is left of an order that cannot be trusted. Every method blocks. */
public final class DamagedOrders {
    private static final Script REMOVE = Script.load(DamagedOrders.class, "orders/remove-order");

    private final Store store;

    public DamagedOrders(Store store) {
        this.store = store;
    }

    /** Its hash, field by field. Empty if there is none. */
    public Map<String, String> fields(String id) {
        if (!OrderIds.isValid(id)) {
            return Map.of();
        }
        String key = OrderKeys.order(store, id);
        return EventLoop.await(store.redis()
                .send(key, Request.cmd(Command.HGETALL).arg(key))
                .map(Replies::fields)
                .recover(failure ->
                        RedisException.is(failure, "WRONGTYPE") ? succeededFuture(Map.of()) : failedFuture(failure)));
    }

    /** Whether a purge has begun to remove the order that these fields belong to. */
    public static boolean isBeingPurged(Map<String, String> fields) {
        return fields.containsKey(OrderHash.TOMBSTONE);
    }

    /**
     * Removes the hash and every row that names it. A row may lie in any partition, as it may be damaged too.
     *
     * @param fields the hash as it was when the order was found to be damaged
     * @return how many keys and rows there were, or empty if the order has changed since
     */
    public OptionalLong remove(String id, Map<String, String> fields) {
        Partition own = OrderIds.isValid(id)
                ? store.partitionOf(id)
                : store.partitions().get(0);
        Response first =
                EventLoop.await(store.redis().sendDurably(removal(own, id, fields.getOrDefault("status", ""))));
        if (first == null) {
            return OptionalLong.empty();
        }
        long removed = first.toLong() + removeFromLedger(own, id);
        for (Partition other : store.partitions()) {
            Response rows =
                    other.equals(own) ? null : EventLoop.await(store.redis().sendDurably(removal(other, id, "")));
            removed += rows == null ? 0 : rows.toLong();
        }
        removeRow(OrderKeys.byUser(fields.getOrDefault("userId", ""), own), id);
        removeRow(OrderKeys.byEmail(fields.getOrDefault("email", ""), own), id);
        return OptionalLong.of(removed);
    }

    private static ScriptCall removal(Partition partition, String id, String status) {
        // An id of any other form has no hash, and must not name a key.
        ScriptCall call = REMOVE.call()
                .key(OrderKeys.order(partition, OrderIds.isValid(id) ? id : ""))
                .arg(id)
                .arg(status);
        Stream.of(Status.values()).forEach(each -> call.key(OrderKeys.byStatus(each, partition)));
        return call;
    }

    private long removeFromLedger(Partition partition, String id) {
        String key = OrderKeys.ledger(partition);
        long removed = 0;
        String cursor = "0";
        do {
            Response page = EventLoop.await(
                    store.redis().send(key, Request.cmd(Command.ZSCAN, key, cursor, "COUNT", Hashes.PAGE)));
            for (String member : Replies.fields(page.get(1)).keySet()) {
                removed += member.startsWith(LedgerMembers.of(id, "")) ? removeRow(key, member) : 0;
            }
            cursor = page.get(0).toString();
        } while (!cursor.equals("0"));
        return removed;
    }

    private long removeRow(String index, String member) {
        return EventLoop.await(store.redis().sendDurably(index, Request.cmd(Command.ZREM, index, member)))
                .toLong();
    }
}
