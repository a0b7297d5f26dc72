package dev.orderflow.api.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.orderflow.api.http.Page;
import dev.orderflow.api.http.Pages;
import dev.orderflow.api.http.Times;
import dev.orderflow.shop.orderstore.LedgerScan;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.view.MovementView;
import dev.orderflow.streams.redis.Futures;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The ledger as a list. Its CSV is an export. */
@Path("/admin/ledger")
@Produces("application/json")
final class LedgerResource {

    /** @param damaged the orders whose rows belong on this page and cannot be read */
    record View(
            List<MovementView> items,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Damage> damaged,
            @Nullable String next) {}

    record Damage(String id, String detail) {}

    private final Store store;
    private final Orders orders;
    private final Pages pages;

    LedgerResource(Store store, Orders orders, Pages pages) {
        this.store = store;
        this.orders = orders;
        this.pages = pages;
    }

    @GET
    public CompletionStage<Void> list(
            RoutingContext context, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        int size = Page.limit(limit);
        var scan = new LedgerScan(store, orders, Times.range(context.request()), cursor == null ? null : place(cursor));
        List<LedgerScan.Row> rows = new ArrayList<>();
        return pages.send(
                context,
                () -> Futures.repeat(
                                store.redis().loop(),
                                () -> scan.next().map(more -> rows.addAll(more) && rows.size() <= size))
                        .map(read -> view(Page.of(rows, size, row -> cursor(row.place())))));
    }

    private static View view(Page<LedgerScan.Row> page) {
        List<MovementView> items = new ArrayList<>();
        List<Damage> damaged = new ArrayList<>();
        for (LedgerScan.Row row : page.items()) {
            if (row instanceof LedgerScan.Whole whole) {
                items.add(MovementView.of(whole.orderId(), whole.split()));
            } else if (row instanceof LedgerScan.Damaged order) {
                damaged.add(new Damage(order.orderId(), order.detail()));
            }
        }
        return new View(items, damaged, page.next());
    }

    private static String cursor(LedgerScan.Place place) {
        String text = place.score() + " " + place.kind() + " " + place.member();
        return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
    }

    private static LedgerScan.Place place(String cursor) {
        try {
            String[] parts = new String(Base64.getUrlDecoder().decode(cursor), UTF_8).split(" ", 3);
            return new LedgerScan.Place(Long.parseLong(parts[0]), parts[2], Integer.parseInt(parts[1]));
        } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
            throw Page.badCursor();
        }
    }
}
