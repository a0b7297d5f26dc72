package dev.orderflow.api.orders;

import dev.orderflow.api.http.Problem;
import dev.orderflow.api.http.Text;
import dev.orderflow.api.http.Times;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.orderstore.IndexScan;
import dev.orderflow.shop.orderstore.OrderFilter;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.Futures;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists orders, newest first. */
@Singleton
public final class OrderSearch {
    private final Store store;
    private final Orders orders;

    OrderSearch(Store store, Orders orders) {
        this.store = store;
        this.orders = orders;
    }

    /** Reads the query parameters. */
    public static OrderFilter filter(HttpServerRequest request) {
        String userId = request.getParam("userId");
        String email = request.getParam("email");
        String status = request.getParam("status");
        return new OrderFilter(
                userId == null ? null : Text.userId(userId),
                email == null ? null : Text.email(email),
                status == null ? null : status(status),
                Times.range(request));
    }

    private static Status status(String label) {
        return Status.of(label)
                .orElseThrow(() -> Problem.badRequest("status must be one of "
                        + Arrays.stream(Status.values()).map(Status::label).collect(Collectors.joining(", "))
                        + "."));
    }

    /** Every order that matches. */
    public OrderScan scan(OrderFilter filter) {
        return scan(filter, IndexScan.NEWEST);
    }

    Future<OrderPage.View> page(OrderFilter filter, @Nullable String cursor, int limit) {
        OrderScan scan = scan(filter, OrderPage.place(cursor, IndexScan.NEWEST));
        var page = new OrderPage(limit);
        return Futures.repeat(store.redis().loop(), () -> scan.next().map(page::fill))
                .map(full -> page.view());
    }

    OrderScan scan(OrderFilter filter, long before) {
        return new OrderScan(IndexScan.of(store, filter, before), orders, filter);
    }
}
