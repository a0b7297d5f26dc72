package dev.orderflow.api.http;

import io.quarkus.vertx.http.runtime.RouteConstants;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Refuses a body that is too large or of the wrong type from its headers, without reading it. */
@Singleton
public final class Bodies {
    /** Before Quarkus's own limit. A route that reads a body relies on this check, and so must come later. */
    public static final int ROUTE_ORDER = RouteConstants.ROUTE_ORDER_UPLOAD_LIMIT - 1;

    public static final int MAX_CSV_BYTES = 32 * 1024 * 1024;
    public static final int MAX_JSON_BYTES = 64 * 1024;

    public static Problem tooLarge(int limit) {
        return new Problem(413, "The body is larger than the limit of " + limit / 1024 + " KiB.");
    }

    void install(@Observes Router router) {
        router.route().order(ROUTE_ORDER).handler(Bodies::check);
    }

    private static void check(RoutingContext context) {
        Problem problem = fault(context.request());
        if (problem == null) {
            context.next();
            return;
        }

        Problems.send(problem, context.request());
    }

    private static @Nullable Problem fault(HttpServerRequest request) {
        String header = request.getHeader("Content-Length");
        long length = header == null ? 0 : Long.parseLong(header.strip());
        if (length == 0 && !request.headers().contains("Transfer-Encoding")) {
            return null;
        }
        boolean csv = request.path().equals("/products") || request.path().equals("/products/");
        int limit = csv ? MAX_CSV_BYTES : MAX_JSON_BYTES;
        if (length > limit) {
            return tooLarge(limit);
        }
        String wanted = csv ? "text/csv" : "application/json";
        String type = request.getHeader("Content-Type");
        return type != null && type.split(";", 2)[0].strip().equalsIgnoreCase(wanted)
                ? null
                : new Problem(415, "Send the body with the header Content-Type: " + wanted + ".");
    }
}
