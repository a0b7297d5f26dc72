package dev.orderflow.api.orders;

import dev.orderflow.api.http.Json;
import dev.orderflow.api.http.Page;
import dev.orderflow.api.http.Pages;
import dev.orderflow.api.http.Problem;
import dev.orderflow.api.http.RequestCheck;
import dev.orderflow.api.http.Route;
import dev.orderflow.api.http.SearchText;
import dev.orderflow.api.http.TaskLimiter;
import dev.orderflow.api.live.OutcomeWaits;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.Shipment;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.orderstore.OrderFilter;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.shop.orderstore.PaymentHints;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.view.OrderView;
import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Orders that exist. {@link PlaceRoute} takes new ones. */
@Path("/orders")
@Produces("application/json")
final class OrderResource {
    private static final int ORDERS_AT_ONCE = 32;

    private final Orders orders;
    private final OrderSearch search;
    private final QuoteSearch quotes;
    private final OrderChanges changes;
    private final PaymentHints hints;
    private final OutcomeWaits outcomes;
    private final Pages pages;
    private final TaskLimiter limiter;

    OrderResource(
            Orders orders,
            OrderSearch search,
            QuoteSearch quotes,
            OrderChanges changes,
            OutcomeWaits outcomes,
            Pages pages,
            Store store) {
        this.hints = new PaymentHints(store);
        this.outcomes = outcomes;
        this.orders = orders;
        this.search = search;
        this.quotes = quotes;
        this.changes = changes;
        this.pages = pages;
        this.limiter = new TaskLimiter(
                store.redis().loop(),
                ORDERS_AT_ONCE,
                "Too many orders are being read or changed. Send this request again shortly.");
    }

    @GET
    public CompletionStage<Void> list(
            RoutingContext context,
            @RestQuery @Nullable String q,
            @RestQuery @Nullable String cursor,
            @RestQuery @Nullable String limit) {
        OrderFilter filter = OrderSearch.filter(context.request());
        int size = Page.limit(limit);
        return pages.send(
                context,
                () -> q == null
                        ? search.page(filter, cursor, size)
                        : quotes.page(new SearchText(q), filter, cursor, size));
    }

    /** The page that a buyer returns to calls this with {@code Prefer: wait}, which has the provider asked at once. */
    @GET
    @Path("{id}")
    public CompletionStage<OrderView> get(
            @RestPath String id, @RestHeader("Prefer") @Nullable String prefer, RoutingContext context) {
        Duration maxWait = OutcomeWaits.maxWait(prefer);
        return withOrder(
                        id,
                        order -> maxWait.isZero()
                                ? Future.succeededFuture(order)
                                : hints.askAbout(id).map(order))
                .compose(order -> maxWait.isZero() ? Future.succeededFuture(order) : await(order, maxWait))
                .map(order -> RequestCheck.keyOf(context).opens(Route.Key.SHOP)
                        ? OrderView.of(order)
                        : OrderView.withoutActionUrl(order))
                .toCompletionStage();
    }

    @POST
    @Path("{id}/cancel")
    public CompletionStage<OrderView> cancel(@RestPath String id) {
        return view(withOrder(id, changes::cancel));
    }

    @POST
    @Path("{id}/ship")
    public CompletionStage<OrderView> ship(@RestPath String id, byte[] body, RoutingContext context) {
        Json details = Json.parse(body);
        if (!details.isAbsent()) {
            details.object(List.of("carrier", "trackingNumber", "force"));
        }
        Shipment shipment = shipment(details);
        boolean force = Boolean.TRUE.equals(details.get("force").ifPresent(Json::bool));
        if (force) {
            RequestCheck.requireKey(context, Route.Key.SHOP, "Shipping with force");
        }
        return view(withOrder(id, order -> changes.ship(order, shipment, force)));
    }

    static Shipment shipment(Json details) {
        return new Shipment(
                details.get("carrier").ifPresent(carrier -> carrier.text(100)),
                details.get("trackingNumber").ifPresent(number -> number.text(100)));
    }

    /** A caller that has not seen the order wait for its buyer must learn where to send them. */
    private Future<Order> await(Order order, Duration maxWait) {
        Predicate<Status> awaited = order.status().isWaiting() ? status -> !status.isWaiting() : Status::isOutcome;
        return outcomes.await(order, order.purchase().toString().length(), maxWait, awaited);
    }

    private static CompletionStage<OrderView> view(Future<Order> order) {
        return order.map(OrderView::of).toCompletionStage();
    }

    /** The order is in the heap until the action ends, and may be large. */
    private Future<Order> withOrder(String id, Function<Order, Future<Order>> action) {
        return limiter.run(() -> orders.find(id).compose(found -> action.apply(found.orElseThrow(Problem::noOrder))));
    }
}
