package dev.orderflow.api.orders;

import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.api.http.Json;
import dev.orderflow.api.http.Problem;
import dev.orderflow.api.http.TaskLimiter;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.Refund;
import dev.orderflow.shop.orderstore.Amendments;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.view.RefundView;
import dev.orderflow.streams.redis.Digests;
import io.vertx.core.Future;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Takes a refund once for each Idempotency-Key. The workers then pay it out, restock and mail the buyer. */
@Path("/orders")
@Produces("application/json")
final class RefundResource {
    private static final int REFUNDS_AT_ONCE = 32;

    record Preview(String amount) {}

    private final Orders orders;
    private final Amendments amendments;
    private final TaskLimiter limiter;
    private final StockUpdates stock;

    RefundResource(Store store, Orders orders, StockUpdates stock) {
        this.stock = stock;
        this.orders = orders;
        this.amendments = new Amendments(store);
        this.limiter = new TaskLimiter(
                store.redis().loop(), REFUNDS_AT_ONCE, "Too many refunds are being made. Send this one again shortly.");
    }

    @POST
    @Path("{id}/refunds")
    @ResponseStatus(202)
    public CompletionStage<RefundView> refund(
            @RestPath String id, @RestHeader("Idempotency-Key") @Nullable String key, byte[] body) {
        if (key == null) {
            throw Problem.badRequest(
                    "The header Idempotency-Key is missing. Without it, a repeat would pay the buyer twice.");
        }
        RefundRequest request = RefundRequest.read(Json.parse(body));
        String refundId = HexFormat.of().formatHex(Digests.sha256(id + key), 0, 8);
        return limiter.run(() -> record(id, refundId, request).compose(refund -> stock.before(refund, id)))
                .map(RefundView::of)
                .toCompletionStage();
    }

    /** Checks and prices a refund, and makes none. */
    @POST
    @Path("{id}/refund-preview")
    public CompletionStage<Preview> preview(@RestPath String id, byte[] body) {
        RefundRequest request = RefundRequest.read(Json.parse(body));
        return limiter.run(() -> orders.find(id).map(found -> request.from(found.orElseThrow(Problem::noOrder), "")))
                .map(refund -> new Preview(refund.amount().amount()))
                .toCompletionStage();
    }

    private Future<Refund> record(String orderId, String refundId, RefundRequest request) {
        return orders.findDurably(orderId).compose(found -> {
            Order order = found.orElseThrow(Problem::noOrder);
            Optional<Refund> earlier = order.refund(refundId);
            // An erasure can empty the fingerprint.
            if (earlier.isPresent()
                    && !List.of("", request.fingerprint())
                            .contains(earlier.get().fingerprint())) {
                throw Problem.unprocessable(
                        "This Idempotency-Key was used for another refund. Use a new key for each.");
            }
            if (earlier.isPresent()) {
                return succeededFuture(earlier.get());
            }
            Refund refund = request.from(order, refundId);
            return amendments
                    .addRefund(order, refund)
                    .compose(added -> added ? succeededFuture(refund) : record(orderId, refundId, request));
        });
    }
}
