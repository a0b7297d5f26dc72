package dev.orderflow.shop.paymentstore;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.orderflow.shop.domain.Money;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderFact;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.shop.domain.Payment;
import dev.orderflow.shop.domain.PaymentWindow;
import dev.orderflow.shop.domain.Refund;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.store.AwaitedWork;
import dev.orderflow.shop.store.Streams;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the sandbox's ledger holds of one order. With any other gateway it holds nothing.
 *
 * @param amount null if the row is absent or unreadable
 * @param refunds the units of each partial refund, by its id
 */
public record LedgerRow(State state, @Nullable Money amount, Map<String, Long> refunds) {
    public enum State {
        ABSENT,
        CAPTURED,
        DECLINED,
        REFUNDED,
        VOIDED,
        UNREADABLE
    }

    private static final Set<State> UNTIL_AN_OUTCOME =
            Set.of(State.ABSENT, State.CAPTURED, State.DECLINED, State.VOIDED);

    /** Reads what post-payments.lua stores, or "" for nothing. */
    static LedgerRow parse(String stored) {
        if (stored.isEmpty()) {
            return new LedgerRow(State.ABSENT, null, Map.of());
        }
        try {
            String[] words = stored.split(" ", -1);
            Map<String, Long> refunds = new HashMap<>();
            for (int i = 3; i < words.length; i++) {
                String[] refund = words[i].split(":", 2);
                refunds.put(refund[0], Long.parseLong(refund[1]));
            }
            return new LedgerRow(
                    State.valueOf(words[0].toUpperCase(Locale.ROOT)), Money.parse(words[1] + " " + words[2]), refunds);
        } catch (IllegalArgumentException | IndexOutOfBoundsException damaged) {
            return new LedgerRow(State.UNREADABLE, null, Map.of());
        }
    }

    /** The money that the row stands for in the sandbox's balance. */
    long keptUnits() {
        return state == State.CAPTURED && amount != null
                ? amount.units()
                        - refunds.values().stream().mapToLong(units -> units).sum()
                : 0;
    }

    /** Whether the order's buyer is known to have been charged, by this row or by the order itself. */
    public boolean showsCharge(Order order) {
        return tookMoney(order) || state == State.CAPTURED || state == State.REFUNDED;
    }

    /** Whether the order itself lacks the payment that it was paid with. */
    public static boolean lacksItsPayment(Order order) {
        Payment payment = order.payment();
        return tookMoney(order)
                && (payment == null || (!payment.gateway().equals(Payment.SANDBOX) && payment.reference() == null));
    }

    /** What is wrong with this as the order's row, that no work under way could explain. */
    public Optional<String> faultFor(Order order) {
        Money total = order.purchase().charge().total();
        if (!possibleStates(order).contains(state)) {
            return Optional.of(
                    switch (state) {
                        case ABSENT -> "the sandbox has no record of its payment";
                        case CAPTURED -> "the sandbox keeps " + amount + " for it";
                        case DECLINED -> "the sandbox declined its payment";
                        case REFUNDED -> "the sandbox has refunded its payment";
                        case VOIDED -> "the sandbox called its payment off";
                        case UNREADABLE -> "the sandbox's record of its payment cannot be read";
                    });
        }
        if (amount != null && !hasRefundsOf(order)) {
            return Optional.of("the sandbox has made other refunds than it records");
        }
        return amount == null || amount.equals(total)
                ? Optional.empty()
                : Optional.of("the sandbox has a payment of " + amount + " for it, and its total is " + total);
    }

    /** What post-payments.lua has stored for all that the order records, or "" for nothing. */
    static String storedFor(Order order) {
        Set<State> possible = possibleStates(order);
        if (possible.contains(State.ABSENT)) {
            return "";
        }
        State state = possible.contains(State.CAPTURED)
                ? State.CAPTURED
                : possible.iterator().next();
        return state.name().toLowerCase(Locale.ROOT) + " "
                + order.purchase().charge().total()
                + order.refunds().stream()
                        .filter(refund -> refund.status() == Refund.Status.SUCCEEDED)
                        .map(refund -> " " + refund.id() + ":" + refund.amount().units())
                        .collect(joining());
    }

    /** What the payment worker has still to do for the order. */
    public Optional<AwaitedWork> awaitedBy(Order order) {
        if (order.status() == Status.RESERVED) {
            return Optional.of(new AwaitedWork(Streams.PAYMENT, OrderFact.of(OrderTransition.RESERVED), "its payment"));
        }
        PaymentWindow window = order.window();
        if (order.status() == Status.AWAITING_PAYMENT && window != null) {
            // Until it is due, its entry is scheduled and cannot be looked up. The margin is for clocks that differ.
            return window.dueAt().plusSeconds(60).isAfter(Instant.now())
                    ? Optional.empty()
                    : Optional.of(new AwaitedWork(
                            Streams.PAYMENT,
                            OrderFact.of(OrderTransition.AWAITING_PAYMENT),
                            "its payment window to end"));
        }
        boolean mayHoldMoney = showsCharge(order) || !order.tookNoMoney();
        boolean refunded =
                order.took(OrderTransition.REFUNDED) && order.afterCharge().refundFailure() == null;
        return order.status() == Status.CANCELLED && mayHoldMoney && !refunded
                ? Optional.of(new AwaitedWork(Streams.PAYMENT, OrderFact.of(OrderTransition.CANCELLED), "its refund"))
                : Optional.empty();
    }

    /**
     * A worker moves money before it commits, and learns of a transition only after it was committed. So a row can be
     * one transition ahead of the order, or behind it.
     */
    private static Set<State> possibleStates(Order order) {
        Payment payment = order.payment();
        if (payment != null && !payment.gateway().equals(Payment.SANDBOX)) {
            return EnumSet.of(State.ABSENT);
        }
        return switch (order.status()) {
            case PENDING, OUT_OF_STOCK -> EnumSet.of(State.ABSENT);
            case RESERVED ->
                order.purchase().charge().buyerPresent()
                        ? UNTIL_AN_OUTCOME
                        : EnumSet.of(State.ABSENT, State.CAPTURED, State.DECLINED);
            case AWAITING_PAYMENT -> UNTIL_AN_OUTCOME;
            case EXPIRED -> EnumSet.of(State.VOIDED);
            case PAID, SHIPPED -> EnumSet.of(State.CAPTURED);
            case DECLINED -> EnumSet.of(State.DECLINED);
            case CANCELLED -> {
                if (order.took(OrderTransition.REFUNDED)) {
                    yield EnumSet.of(State.REFUNDED);
                }
                if (order.took(OrderTransition.PAID)) {
                    yield EnumSet.of(State.CAPTURED, State.REFUNDED);
                }
                yield order.overtakenCharge() == Order.OvertakenCharge.NONE
                        ? EnumSet.of(State.ABSENT, State.DECLINED, State.VOIDED)
                        : EnumSet.complementOf(EnumSet.of(State.UNREADABLE));
            }
        };
    }

    /** A refund is in the row a moment before it has succeeded on the order. */
    private boolean hasRefundsOf(Order order) {
        Map<String, Long> expected = order.refunds().stream()
                .filter(refund -> refund.status() == Refund.Status.SUCCEEDED || refunds.containsKey(refund.id()))
                .collect(toMap(Refund::id, refund -> refund.amount().units()));
        return expected.equals(refunds);
    }

    private static boolean tookMoney(Order order) {
        return order.took(OrderTransition.PAID)
                && order.purchase().charge().total().units() > 0;
    }
}
