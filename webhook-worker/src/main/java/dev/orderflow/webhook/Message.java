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
        var body = new Body(
                type(transition),
                requireNonNull(order.history().get(fact))
                        .truncatedTo(ChronoUnit.MILLIS)
                        .toString(),
                ofRefund ? fact.id() : null,
                OrderView.withoutActionUrl(order));
        try {
            // A dot separates the parts of what is signed, so an id may not have one.
            return new Message(order.id() + "_" + fact.name().replace('.', '_'), JSON.writeValueAsString(body));
        } catch (JsonProcessingException unwritable) {
            throw new UncheckedIOException(unwritable);
        }
    }

    static String type(OrderTransition transition) {
        return "order." + transition.label();
    }
}
