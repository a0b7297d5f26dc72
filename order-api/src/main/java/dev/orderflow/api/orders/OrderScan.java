package dev.orderflow.api.orders;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.orderstore.DamagedOrder;
import dev.orderflow.shop.orderstore.IndexScan;
import dev.orderflow.shop.orderstore.OrderFilter;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.streams.redis.Futures;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;

/** Reads the orders that match a filter, newest first, a few at a time. */
public final class OrderScan {
    /** An order at the limits of every field takes about 100 KB. */
    private static final int ORDERS_AT_ONCE = 16;

    /** The order that a row of an index names, readable or damaged. */
    public sealed interface Found {
        /** Its place in the index, in epoch microseconds. */
        long placedAt();
    }

    public record Whole(long placedAt, Order order) implements Found {}

    public record Damaged(long placedAt, String id, String detail) implements Found {}

    private final IndexScan index;
    private final Orders orders;
    private final OrderFilter filter;

    OrderScan(IndexScan index, Orders orders, OrderFilter filter) {
        this.index = index;
        this.orders = orders;
        this.filter = filter;
    }

    /** Empty only at the end. Call it again only when it has answered. */
    public Future<List<Found>> next() {
        return index.next(ORDERS_AT_ONCE)
                .compose(rows -> Futures.each(rows, this::read)
                        .map(read -> read.stream().flatMap(Optional::stream).toList())
                        .compose(found -> found.isEmpty() && !rows.isEmpty() ? next() : succeededFuture(found)));
    }

    /** Empty if the order has changed or been purged since its row was read. */
    private Future<Optional<Found>> read(IndexScan.Row row) {
        return read(orders, row)
                .map(found -> found.filter(one -> !(one instanceof Whole whole) || filter.matches(whole.order())));
    }

    /** Empty if there is no such order. */
    static Future<Optional<Found>> read(Orders orders, IndexScan.Row row) {
        return orders.find(row.id())
                .map(found -> found.<Found>map(order -> new Whole(row.placedAt(), order)))
                .recover(failure -> failure instanceof DamagedOrder
                        ? succeededFuture(Optional.of(
                                new Damaged(row.placedAt(), row.id(), String.valueOf(failure.getMessage()))))
                        : failedFuture(failure));
    }
}
