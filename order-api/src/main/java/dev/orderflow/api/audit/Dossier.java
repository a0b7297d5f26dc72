package dev.orderflow.api.audit;

import dev.orderflow.orders.Line;
import dev.orderflow.orders.Order;
import dev.orderflow.orders.Payment;
import dev.orderflow.orders.Purchase;
import dev.orderflow.orders.Status;
import dev.orderflow.orders.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An order beside what the stock and the sandbox's ledger hold of it. A worker has its effect before it commits, so a
 * record may be one step ahead of the order; and it hears of a step afterwards, so a record may be one step behind.
 *
 * @param hold as stored, or {@link #NONE}
 * @param ledgerRow as stored, or {@link #NONE}
 * @param refundFailed whether the provider failed a refund, which a dead letter has told the owner
 */
public record Dossier(Order order, String hold, String ledgerRow, boolean listedByUser, boolean refundFailed) {
    static final String NONE = "absent";

    /** Whether all records agree, and no worker has anything left to do to them. */
    public boolean isClosed() {
        return faults().isEmpty() && awaited().isEmpty();
    }

    /** What no work under way could explain. Each reads on from the order's id and status. */
    List<String> faults() {
        List<String> faults = new ArrayList<>(0);
        if (Collections.max(order.history().keySet()).to() != order.status()) {
            faults.add("its history does not end in that status");
        }
        if (!listedByUser) {
            faults.add("the index by user does not list it");
        }
        if (!addsUp(order.purchase())) {
            faults.add("its items and adjustments do not add up to its total");
        }
        if (!possibleHolds().contains(stateOf(hold))) {
            faults.add("its hold is " + hold);
        } else if (stateOf(hold).equals("held") && !hold.equals("held " + lines())) {
            faults.add("its hold is " + hold + ", and it is for " + lines());
        }
        if (!possibleLedgerRows().contains(stateOf(ledgerRow))) {
            faults.add("its row in the sandbox ledger is " + ledgerRow);
        } else if (!ledgerRow.equals(NONE) && !ledgerRow.equals(stateOf(ledgerRow) + " " + total())) {
            faults.add("its row in the sandbox ledger is " + ledgerRow + ", and its total is " + total());
        }
        if (tookMoney() && !namesItsPayment()) {
            faults.add("it does not record which payment paid for it");
        }
        return faults;
    }

    /** What a worker has still to do. */
    Optional<String> awaited() {
        String held = stateOf(hold);
        return Optional.ofNullable(
                switch (order.status()) {
                    case PENDING -> "its stock to be reserved";
                    case RESERVED -> "its payment";
                    case PAID, SHIPPED -> held.equals("held") ? "its stock to be sold" : null;
                    case OUT_OF_STOCK -> null;
                    case DECLINED, CANCELLED -> {
                        if (awaitsRelease()) {
                            yield "its stock to be released";
                        }
                        yield awaitsRefund() ? "its refund" : null;
                    }
                });
    }

    /** Ask this of a declined or cancelled order only. */
    boolean awaitsRelease() {
        return !Set.of("released", "refused").contains(stateOf(hold));
    }

    /** If a cancel overtook the charge, only the provider knows whether the recorded payment went through. */
    boolean mayKeepMoney() {
        Payment payment = order.payment();
        return owesBack(wasCharged() || (payment != null && payment.reference() != null));
    }

    /** The first word of a hold or a ledger row. */
    static String stateOf(String record) {
        int space = record.indexOf(' ');
        return space < 0 ? record : record.substring(0, space);
    }

    private Set<String> possibleHolds() {
        return switch (order.status()) {
            case PENDING -> Set.of(NONE, "held", "refused");
            case RESERVED -> Set.of("held");
            case PAID, SHIPPED -> Set.of("held", "sold");
            case OUT_OF_STOCK -> Set.of("refused");
            case DECLINED -> Set.of("held", "released");
            case CANCELLED -> {
                if (order.took(Step.PAID)) {
                    yield Set.of("held", "sold", "released");
                }
                yield order.took(Step.RESERVED)
                        ? Set.of("held", "released")
                        : Set.of(NONE, "held", "refused", "released");
            }
        };
    }

    private Set<String> possibleLedgerRows() {
        Payment payment = order.payment();
        if (payment != null && !payment.gateway().equals(Payment.SANDBOX)) {
            return Set.of(NONE);
        }
        return switch (order.status()) {
            case PENDING, OUT_OF_STOCK -> Set.of(NONE);
            case RESERVED -> Set.of(NONE, "captured", "declined");
            case PAID, SHIPPED -> Set.of("captured");
            case DECLINED -> Set.of("declined");
            case CANCELLED -> {
                if (order.took(Step.REFUNDED)) {
                    yield Set.of("refunded");
                }
                yield order.took(Step.PAID)
                        ? Set.of("captured", "refunded")
                        : Set.of(NONE, "voided", "declined", "captured", "refunded");
            }
        };
    }

    private boolean awaitsRefund() {
        return owesBack(wasCharged());
    }

    private boolean wasCharged() {
        return tookMoney() || Set.of("captured", "refunded").contains(stateOf(ledgerRow));
    }

    /** Once the dead letter of a failed refund is discarded, the owner has repaid the buyer in some other way. */
    private boolean owesBack(boolean charged) {
        return order.status() == Status.CANCELLED && charged && !order.took(Step.REFUNDED) && !refundFailed;
    }

    private boolean tookMoney() {
        return order.took(Step.PAID) && order.purchase().charge().total().units() > 0;
    }

    private boolean namesItsPayment() {
        Payment payment = order.payment();
        return payment != null && (payment.gateway().equals(Payment.SANDBOX) || payment.reference() != null);
    }

    private String total() {
        return order.purchase().charge().total().toString();
    }

    /** As the inventory worker holds them. */
    private String lines() {
        return Line.format(Line.summed(order.purchase().lines()));
    }

    private static boolean addsUp(Purchase purchase) {
        long units = 0;
        for (Purchase.Item item : purchase.items()) {
            units += item.price().units() * item.quantity();
        }
        for (Purchase.Adjustment adjustment : purchase.adjustments()) {
            units += adjustment.amount().units();
        }
        return units == purchase.charge().total().units();
    }
}
