package dev.orderflow.shop.records;

import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderFact;
import dev.orderflow.shop.domain.Refund;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.orderstore.StoredOrder;
import dev.orderflow.shop.paymentstore.LedgerRow;
import dev.orderflow.shop.stockstore.Hold;
import dev.orderflow.shop.store.AwaitedWork;
import dev.orderflow.shop.store.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An order beside what the stock and the sandbox's ledger hold of it. */
public record OrderRecords(StoredOrder stored, Hold hold, LedgerRow ledgerRow) {
    public Order order() {
        return stored.order();
    }

    /** What no work under way could explain. Each completes a sentence such as "The order is paid, but". */
    public List<String> faults() {
        List<String> faults = ownFaults();
        if (faults.isEmpty()) {
            hold.faultFor(order()).ifPresent(faults::add);
            ledgerRow.faultFor(order()).ifPresent(faults::add);
        }
        return faults;
    }

    /** Where the order contradicts itself, so that its other records cannot be judged by it. */
    public List<String> ownFaults() {
        Order order = order();
        List<String> faults = new ArrayList<>(0);
        if (order.statusFact().isEmpty()) {
            faults.add("its history does not end in that status");
        }
        if (order.purchase().sum() != order.purchase().charge().total().units()) {
            faults.add("its items and adjustments do not add up to its total");
        }
        if (LedgerRow.lacksItsPayment(order)) {
            faults.add("it does not record which payment paid for it");
        }
        return faults;
    }

    /** Whether the order still holds all that this event needs. */
    public boolean canSendAgain(AwaitedWork work) {
        try {
            return order().event(work.fact()).orderId().equals(order().id());
        } catch (RuntimeException damaged) {
            return false;
        }
    }

    /**
     * What the workers have still to do to its stock and money. A failed refund whose dead letter was
     * discarded does not count, as the owner has repaid the buyer by hand.
     */
    public List<AwaitedWork> awaitedMoves() {
        Stream<AwaitedWork> payment = ledgerRow.awaitedBy(order()).stream()
                .filter(work -> !(stored.refundFailed() && stored.wasDiscarded(work)));
        Stream<AwaitedWork> refunds = order().refunds().stream()
                .filter(refund -> refund.status() == Refund.Status.PENDING)
                .map(refund ->
                        new AwaitedWork(Streams.PAYMENT, refund.requested(), "its refund of " + refund.amount()));
        return Stream.of(hold.awaitedBy(order()).stream(), payment, refunds)
                .flatMap(work -> work)
                .toList();
    }

    /** All that the workers have still to do. A mail whose dead letter was discarded does not count. */
    public List<AwaitedWork> awaited() {
        List<AwaitedWork> work = new ArrayList<>(awaitedMoves());
        for (OrderFact fact : order().history().keySet()) {
            order().mail(fact)
                    .filter(mail -> !order().isErased() && !order().mails().containsKey(mail))
                    .map(mail -> new AwaitedWork(Streams.EMAIL, fact, "its " + mail + " mail"))
                    .filter(mail -> !stored.wasDiscarded(mail))
                    .ifPresent(work::add);
        }
        return work;
    }

    /** Whether an operator gave this work up. Sold units are counted all the same, as no cancel would free them. */
    public boolean isSetAside(AwaitedWork work) {
        boolean sale =
                work.group().equals(Streams.INVENTORY) && order().status().units() == Status.Units.SOLD;
        return !sale && stored.wasDiscarded(work);
    }
}
