package dev.orderflow.shop.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.orderflow.shop.domain.AfterCharge;
import dev.orderflow.shop.domain.Line;
import dev.orderflow.shop.domain.Money;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderFact;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.shop.domain.Payment;
import dev.orderflow.shop.domain.PaymentWindow;
import dev.orderflow.shop.domain.Purchase;
import dev.orderflow.shop.domain.Redirects;
import dev.orderflow.shop.domain.Status;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An order as the API shows it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record OrderView(
        String id,
        String status,
        String userId,
        String email,
        List<Item> items,
        List<Adjustment> adjustments,
        @Nullable List<Tax> taxes,
        String total,
        String currency,
        PaymentView payment,
        @Nullable List<RefundView> refunds,
        @Nullable List<Line> toPack,
        @Nullable String locale,
        @Nullable Map<String, String> shippingAddress,
        @Nullable ShipmentView shipment,
        @JsonRawValue @Nullable String metadata,
        Map<String, String> mails,
        String placedAt,
        List<Event> history) {

    public record Item(String sku, String name, int quantity, String price) {}

    public record Adjustment(String label, String amount) {}

    public record Tax(String label, String amount, boolean included) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record PaymentView(
            String status,
            @Nullable String gateway,
            @Nullable String reference,
            @Nullable String reason,
            @Nullable String actionUrl,
            @Nullable String expiresAt,
            @Nullable String refunded,
            @Nullable String refundPending,
            @Nullable String refundFailure,
            @Nullable Dispute dispute) {}

    public record Dispute(String status, String reason, String amount) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record ShipmentView(
            @Nullable String carrier, @Nullable String trackingNumber) {}

    /**
     * One transition in the history.
     *
     * @param status where the event left the order
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Event(
            String event,
            String status,
            String at,
            @Nullable String detail) {}

    public static OrderView of(Order order) {
        return of(order, true);
    }

    /** For lists, files and the packer, none of which may pass on the secret URL at which a buyer pays. */
    public static OrderView withoutActionUrl(Order order) {
        return of(order, false);
    }

    private static OrderView of(Order order, boolean withActionUrl) {
        Purchase purchase = order.purchase();
        List<Event> history = history(order);
        return new OrderView(
                order.id(),
                order.status().label(),
                purchase.userId(),
                purchase.email(),
                purchase.items().stream()
                        .map(item -> new Item(
                                item.sku(),
                                item.name(),
                                item.quantity(),
                                item.price().amount()))
                        .toList(),
                purchase.adjustments().stream()
                        .map(adjustment -> new Adjustment(
                                adjustment.label(), adjustment.amount().amount()))
                        .toList(),
                purchase.taxes().isEmpty()
                        ? null
                        : purchase.taxes().stream()
                                .map(tax -> new Tax(tax.label(), tax.amount().amount(), tax.included()))
                                .toList(),
                purchase.charge().total().amount(),
                purchase.charge().total().currency(),
                payment(order, withActionUrl),
                order.refunds().isEmpty()
                        ? null
                        : order.refunds().stream().map(RefundView::of).toList(),
                order.status() == Status.PAID ? order.linesToPack() : null,
                purchase.locale(),
                purchase.shippingAddress().isEmpty() ? null : purchase.shippingAddress(),
                order.took(OrderTransition.SHIPPED)
                        ? new ShipmentView(
                                order.shipment().carrier(), order.shipment().trackingNumber())
                        : null,
                purchase.metadata(),
                order.mails(),
                history.get(0).at(),
                history);
    }

    private static PaymentView payment(Order order, boolean withActionUrl) {
        Payment payment = order.payment();
        PaymentWindow window = order.window();
        PaymentWindow open =
                order.status() == Status.AWAITING_PAYMENT && window != null && !window.isSettling() ? window : null;
        Money refunded = order.money().refunded();
        AfterCharge after = order.afterCharge();
        AfterCharge.Dispute dispute = after.dispute();
        return new PaymentView(
                order.paymentStatus(),
                payment == null ? null : payment.gateway(),
                payment == null ? null : payment.reference(),
                order.took(OrderTransition.DECLINED) ? order.reason() : null,
                open == null || !withActionUrl
                        ? null
                        : absolute(open.actionUrl(), order.purchase().redirects()),
                open == null ? null : open.expiresAt().toString(),
                refunded.units() == 0 ? null : refunded.amount(),
                after.refundPending(),
                after.refundFailure(),
                dispute == null
                        ? null
                        : new Dispute(
                                dispute.status(),
                                dispute.reason(),
                                dispute.amount().amount()));
    }

    /** The sandbox's page is a path of this API. */
    private static @Nullable String absolute(@Nullable String url, @Nullable Redirects redirects) {
        return url != null && redirects != null && url.startsWith("/") ? redirects.apiUrl() + url : url;
    }

    private static List<Event> history(Order order) {
        List<Event> events = new ArrayList<>(order.history().size());
        order.history().forEach((fact, at) -> {
            OrderTransition transition = fact.transition();
            boolean refused = transition == OrderTransition.OUT_OF_STOCK || transition == OrderTransition.DECLINED;
            Status to = transition.to();
            events.add(new Event(
                    transition.label(),
                    to == null ? events.get(events.size() - 1).status() : to.label(),
                    at.truncatedTo(ChronoUnit.MILLIS).toString(),
                    refused ? order.reason() : detail(order, fact)));
        });
        return events;
    }

    /** The names of the fields that a correction changed, or the id of a refund. */
    private static @Nullable String detail(Order order, OrderFact fact) {
        String detail = order.correction(fact)
                .map(correction -> String.join(", ", correction.fields()))
                .orElse(fact.id());
        return detail.isEmpty() ? null : detail;
    }
}
