package dev.orderflow.shop.stockstore;

import dev.orderflow.shop.domain.Line;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.store.Hashes;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Reads and removes holds, for the audit, the purge and the migration. Every method blocks. */
public final class StockRecords {
    private static final Script PURGE = Script.load(StockRecords.class, "stock/purge-holds");
    private static final Script MIGRATE = Script.load(StockRecords.class, "stock/migrate-purged-sales");

    private final Redis redis;

    public StockRecords(Redis redis) {
        this.redis = redis;
    }

    public List<Hold> holds(List<String> orderIds) {
        return Hashes.values(redis, StockKeys.HOLDS, orderIds).stream()
                .map(Hold::parse)
                .toList();
    }

    /**
     * Replaces a hold that disagrees with its order, and answers whether it did. The counts stay as they are.
     *
     * @param orderUnmoved whether the order is still as it was read
     */
    public boolean mend(Order order, BooleanSupplier orderUnmoved) {
        String stored =
                Hashes.values(redis, StockKeys.HOLDS, List.of(order.id())).get(0);
        return Hold.parse(stored).faultFor(order).isPresent()
                && orderUnmoved.getAsBoolean()
                && Hashes.replace(
                        redis, StockKeys.HOLDS, StockKeys.SNAPSHOT, order.id(), stored, Hold.storedFor(order));
    }

    /** Visits the ids of the orders that have a hold, for as long as the visitor answers true. */
    public void eachPageOfOrderIds(Predicate<Set<String>> visit) {
        Hashes.eachPageOfFields(redis, StockKeys.HOLDS, visit);
    }

    public List<String> keysOfWrongType() {
        List<String> keys = new ArrayList<>(Hashes.notOfType(
                redis,
                "hash",
                StockKeys.HOLDS,
                StockKeys.COUNTS,
                StockKeys.PRODUCTS,
                StockKeys.RECEIVED,
                StockKeys.SOLD_WHEN_COUNTED,
                StockKeys.PURGED_SALES));
        keys.addAll(Hashes.notOfType(redis, "zset", StockKeys.SKUS));
        keys.addAll(Hashes.notOfType(redis, "set", StockKeys.INACTIVE));
        return keys;
    }

    /** Waits until no other audit or purge is at work, and keeps them waiting until it is closed. */
    public StockSums beginSums() {
        return new StockSums(redis);
    }

    /** Counts a page of format 1's purged sales as gone. The first cursor is "0", and so is the one after the last. */
    public String migratePurgedSales(String cursor) {
        ScriptCall call = MIGRATE.call().key(StockKeys.PURGED_SALES).key(StockKeys.COUNTS);
        return EventLoop.await(redis.sendDurably(call.arg(cursor).arg(Hashes.PAGE)))
                .toString();
    }

    /** Removes the holds of purged orders. Products keep their {@code sold} counts. */
    public void purge(Map<String, List<Line>> linesByOrderId) {
        ScriptCall call =
                PURGE.call().key(StockKeys.HOLDS).key(StockKeys.PURGED_SALES).key(StockKeys.COUNTS);
        linesByOrderId.forEach((id, lines) -> call.arg(id).arg(Line.format(lines)));
        EventLoop.await(redis.sendDurably(call));
    }
}
