package dev.orderflow.webhook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderFact;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.shop.view.OrderView;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * One webhook.
 *
 * @param id made from the order and the fact, so a retry, a replay and a repair all give the same
 */
record Message(String id, String body) {
    private static final ObjectMapper JSON = new ObjectMapper();

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Body(
            String type, String timestamp, @Nullable String refundId, OrderView data) {}

    /** Events come late and in any order, so the body has the order as it stands. */
    static Message of(Order order, OrderFact fact) {
        OrderTransition transition = fact.transition();
        boolean ofRefund =
                transition == OrderTransition.REFUND_REQUESTED || transition == OrderTransition.REFUND_SUCCEEDED;
        Instant at = requireNonNull(order.history().get(fact));
        var body = new Body(
                type(transition),
                at.truncatedTo(ChronoUnit.MILLIS).toString(),
                ofRefund ? fact.id() : null,
                OrderView.withoutActionUrl(order));
        try {
            return new Message(id(order.id(), fact, at), JSON.writeValueAsString(body));
        } catch (JsonProcessingException unwritable) {
            throw new UncheckedIOException(unwritable);
        }
    }

    /**
     * A dot separates the parts of what is signed, so an id may not have one. Corrections are numbered, and after a
     * restore another correction can get the same number, so their ids also have the time.
     */
    static String id(String orderId, OrderFact fact, Instant at) {
        String id = orderId + "_" + fact.name().replace('.', '_');
        return fact.transition() == OrderTransition.CORRECTED ? id + "_" + at.toEpochMilli() : id;
    }

    static String type(OrderTransition transition) {
        return "order." + transition.label();
    }
}
