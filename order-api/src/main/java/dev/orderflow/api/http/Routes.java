package dev.orderflow.api.http;

import static dev.orderflow.api.http.Route.Body.CSV;
import static dev.orderflow.api.http.Route.Body.JSON;
import static dev.orderflow.api.http.Route.Key.ADMIN;
import static dev.orderflow.api.http.Route.Key.NONE;
import static dev.orderflow.api.http.Route.Key.PACKER;
import static dev.orderflow.api.http.Route.Key.SHOP;
import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.HEAD;
import static io.vertx.core.http.HttpMethod.PATCH;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.MIMEHeader;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Every route. One that is not listed here cannot be called. */
public final class Routes {
    private static final Route LIST_ORDERS =
            Route.of(PACKER, GET, "/orders").taking("q", "userId", "email", "status", "from", "to", "cursor", "limit");

    private static final Route LIST_LEDGER =
            Route.of(ADMIN, GET, "/admin/ledger").taking("from", "to", "cursor", "limit");
    private static final Route LIST_PRODUCTS =
            Route.of(PACKER, GET, "/products").taking("q", "state", "cursor", "limit");

    /** What takes the place of a list when Accept asks for a file. */
    private static final Map<Route, Route> EXPORTS = Map.of(
            LIST_ORDERS, Route.of(ADMIN, GET, "/orders").taking("userId", "email", "status", "from", "to"),
            LIST_LEDGER, LIST_LEDGER.taking("from", "to"),
            LIST_PRODUCTS, Route.of(SHOP, GET, "/products"));

    private static final List<String> EXPORT_TYPES = List.of("text/csv", "application/x-ndjson");

    /** They are tried in this order, so the busiest comes first. */
    public static final List<Route> ALL = List.of(
            Route.of(SHOP, POST, "/orders").taking(JSON),
            LIST_ORDERS,
            Route.of(PACKER, GET, "/orders/{id}"),
            Route.of(SHOP, PATCH, "/orders/{id}").taking(JSON),
            Route.of(SHOP, POST, "/orders/{id}/cancel"),
            Route.of(PACKER, POST, "/orders/{id}/ship").taking(JSON),
            Route.of(SHOP, POST, "/orders/{id}/refunds").taking(JSON),
            Route.of(SHOP, POST, "/orders/{id}/refund-preview").taking(JSON),
            Route.of(PACKER, GET, "/to-pack").taking("cursor", "limit"),
            Route.of(PACKER, GET, "/key"),
            LIST_PRODUCTS,
            Route.of(PACKER, GET, "/products/{sku}"),
            // A repeat of these two sets the count again, whatever key it has.
            Route.of(ADMIN, POST, "/products")
                    .taking(CSV)
                    .taking("counts", "currency")
                    .refusing("Idempotency-Key"),
            Route.of(ADMIN, PUT, "/products/{sku}").taking(JSON).refusing("Idempotency-Key"),
            Route.of(ADMIN, POST, "/products/{sku}/restock").taking(JSON),
            Route.of(SHOP, GET, "/events"),
            Route.of(SHOP, GET, "/orders/{id}/events"),
            Route.of(SHOP, GET, "/users/{userId}/events").refusing("Last-Event-ID"),
            Route.of(NONE, POST, "/webhooks/stripe").taking(Route.Body.EVENT),
            Route.of(NONE, GET, "/sandbox/pay/{id}"),
            Route.of(NONE, POST, "/sandbox/pay/{id}/{choice}"),
            Route.of(ADMIN, GET, "/admin/audit").taking("provider"),
            Route.of(ADMIN, POST, "/admin/repair"),
            Route.of(ADMIN, POST, "/admin/purge").taking(JSON),
            Route.of(ADMIN, POST, "/admin/erase").taking(JSON),
            LIST_LEDGER,
            Route.of(ADMIN, GET, "/admin/orders/{id}"),
            Route.of(ADMIN, DELETE, "/admin/orders/{id}"),
            Route.of(ADMIN, POST, "/admin/orders/{id}/resume"),
            Route.of(ADMIN, POST, "/admin/orders/{id}/mend"),
            Route.of(ADMIN, GET, "/admin/attention").taking("limit"),
            Route.of(ADMIN, DELETE, "/admin/attention/{id}"),
            Route.of(ADMIN, GET, "/admin/groups/{group}/retries").taking("limit"),
            Route.of(ADMIN, GET, "/admin/shop"),
            Route.of(ADMIN, GET, "/admin/streams"),
            Route.of(ADMIN, GET, "/admin/streams/{stream}/entries").taking("direction", "cursor", "limit"),
            Route.of(ADMIN, GET, "/admin/streams/{stream}/groups/{group}/pending")
                    .taking("cursor", "limit"),
            Route.of(ADMIN, POST, "/admin/streams/{stream}/groups/{group}/pending/{id}/claim")
                    .taking(JSON),
            Route.of(ADMIN, DELETE, "/admin/groups/{group}"),
            Route.of(ADMIN, GET, "/admin/dead-letters").taking("cursor", "limit"),
            Route.of(ADMIN, POST, "/admin/dead-letters/{id}/replay"),
            Route.of(ADMIN, DELETE, "/admin/dead-letters/{id}"),
            Route.of(NONE, GET, "/"),
            Route.of(NONE, GET, "/console/{file}"),
            Route.of(NONE, GET, "/q/{file}"));

    private Routes() {}

    /** The type that the request prefers, or "" if it names none. */
    public static String preferredType(RoutingContext context) {
        List<MIMEHeader> byWeight = context.parsedHeaders().accept();
        return byWeight.isEmpty() ? "" : byWeight.get(0).value().strip().toLowerCase(Locale.ROOT);
    }

    /** Refuses a request that is for no route. */
    static Route find(RoutingContext context) {
        HttpMethod given = context.request().method();
        HttpMethod method = given.equals(HEAD) ? GET : given;
        String path = context.normalizedPath();
        for (Route route : ALL) {
            if (route.method().equals(method) && route.hasPath(path)) {
                return route.method().equals(GET) && EXPORT_TYPES.contains(preferredType(context))
                        ? EXPORTS.getOrDefault(route, route)
                        : route;
            }
        }
        throw ALL.stream().anyMatch(route -> route.hasPath(path))
                ? new Problem(405, "This path does not take this method. /q/openapi lists the routes.")
                : noSuchPath();
    }

    static Problem noSuchPath() {
        return Problem.notFound("There is nothing at this path. /q/openapi lists the routes.");
    }
}
