package dev.orderflow.api.orders;

import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.api.http.Json;
import dev.orderflow.api.http.Problem;
import dev.orderflow.api.http.TaskLimiter;
import dev.orderflow.shop.domain.Correction;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.orderstore.Amendments;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.view.OrderView;
import io.vertx.core.Future;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestPath;

/** Corrects an order's details. A repeat finds nothing left to change, so it needs no Idempotency-Key. */
@Path("/orders")
@Produces("application/json")
final class CorrectionResource {
    private static final int CORRECTIONS_AT_ONCE = 16;

    private final Orders orders;
    private final Amendments amendments;
    private final TaskLimiter limiter;

    CorrectionResource(Store store, Orders orders) {
        this.orders = orders;
        this.amendments = new Amendments(store);
        this.limiter = new TaskLimiter(
                store.redis().loop(),
                CORRECTIONS_AT_ONCE,
                "Too many orders are being corrected. Send this request again shortly.");
    }

    @PATCH
    @Path("{id}")
    public CompletionStage<OrderView> correct(@RestPath String id, byte[] body) {
        CorrectionRequest request = CorrectionRequest.read(Json.parse(body));
        return limiter.run(() -> record(id, request)).map(OrderView::of).toCompletionStage();
    }

    private Future<Order> record(String id, CorrectionRequest request) {
        return read(id).compose(order -> {
            Correction.Values changes = request.changesTo(order);
            if (changes.fields().isEmpty()) {
                return succeededFuture(order);
            }
            return amendments
                    .correct(order, request.next(order, changes), changes)
                    .compose(made -> made ? read(id) : record(id, request));
        });
    }

    private Future<Order> read(String id) {
        return orders.findDurably(id).map(found -> found.orElseThrow(Problem::noOrder));
    }
}
