package dev.orderflow.api.orders;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.orderflow.api.http.Page;
import dev.orderflow.api.http.Pages;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.orderstore.OrderIndex;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.Futures;
import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The paid orders, oldest first. */
@Path("/to-pack")
@Produces("application/json")
final class PackingResource {
    private static final int ORDERS_AT_ONCE = 16;

    /** A page, and how many orders all pages have. */
    record View(@JsonUnwrapped OrderPage.View page, long total) {}

    private final Store store;
    private final Orders orders;
    private final OrderIndex index;
    private final Pages pages;

    PackingResource(Store store, Orders orders, Pages pages) {
        this.store = store;
        this.orders = orders;
        this.index = new OrderIndex(store);
        this.pages = pages;
    }

    @GET
    public CompletionStage<Void> list(
            RoutingContext context, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        var page = new OrderPage(Page.limit(limit));
        var after = new AtomicLong(OrderPage.place(cursor, 0));
        return pages.send(
                context,
                () -> Futures.repeat(store.redis().loop(), () -> fill(page, after))
                        .compose(filled -> index.counts())
                        .map(counts -> new View(page.view(), counts.getOrDefault(Status.PAID, 0L))));
    }

    /** Answers whether the page wants more. */
    private Future<Boolean> fill(OrderPage page, AtomicLong after) {
        return index.oldest(Status.PAID, after.get(), ORDERS_AT_ONCE)
                .compose(rows -> Futures.each(rows, row -> OrderScan.read(orders, row))
                        .map(read -> {
                            rows.forEach(row -> after.set(row.placedAt()));
                            page.fill(read.stream()
                                    .flatMap(Optional::stream)
                                    .filter(found -> !(found instanceof OrderScan.Whole whole)
                                            || whole.order().status() == Status.PAID)
                                    .toList());
                            return !rows.isEmpty() && !page.hasEnded();
                        }));
    }
}
