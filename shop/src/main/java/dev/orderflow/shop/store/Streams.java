package dev.orderflow.shop.store;

import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.streams.topology.Group;
import java.util.List;

/** Which streams there are, and which of the core groups reads which. {@link AddedGroups} has the other groups. */
public final class Streams {
    /** The field of every entry that names its order. */
    public static final String ORDER_ID = "orderId";

    public static final String ORDERS = "orders";
    public static final String INVENTORY_RESULTS = "inventory-results";
    public static final String PAYMENT_RESULTS = "payment-results";
    public static final String ORDER_CHANGES = "order-changes";

    /** The one stream whose entries announce no transition: see {@code PaymentHint}. */
    public static final String PAYMENT_HINTS = "payment-hints";

    public static final Group INVENTORY =
            new Group("inventory-service", List.of(ORDERS, PAYMENT_RESULTS, ORDER_CHANGES));
    public static final Group PAYMENT =
            new Group("payment-service", List.of(INVENTORY_RESULTS, ORDER_CHANGES, PAYMENT_HINTS));
    public static final Group EMAIL =
            new Group("email-service", List.of(INVENTORY_RESULTS, PAYMENT_RESULTS, ORDER_CHANGES));

    public static final List<Group> GROUPS = List.of(INVENTORY, PAYMENT, EMAIL);

    private Streams() {}

    /** The stream that carries this transition's event. */
    public static String announcing(OrderTransition transition) {
        return switch (transition) {
            case PLACED -> ORDERS;
            case RESERVED, OUT_OF_STOCK -> INVENTORY_RESULTS;
            case PAID, DECLINED, EXPIRED, REFUNDED, REFUND_SUCCEEDED -> PAYMENT_RESULTS;
            case AWAITING_PAYMENT, SHIPPED, CANCELLED, CORRECTED, REFUND_REQUESTED -> ORDER_CHANGES;
        };
    }
}
