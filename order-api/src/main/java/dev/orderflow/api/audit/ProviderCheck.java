package dev.orderflow.api.audit;

import static java.util.stream.Collectors.groupingBy;

import dev.orderflow.shop.domain.Money;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.shop.domain.Payment;
import dev.orderflow.shop.domain.PaymentHint;
import dev.orderflow.shop.domain.Refund;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.orderstore.PaymentHints;
import dev.orderflow.shop.orderstore.StoredOrder;
import dev.orderflow.shop.orderstore.StoredOrders;
import dev.orderflow.shop.orderstore.Tombstones;
import dev.orderflow.shop.paymentstore.ChargePages;
import dev.orderflow.shop.paymentstore.ChargePages.Charged;
import dev.orderflow.shop.store.Finding;
import dev.orderflow.shop.store.Finding.Remedy;
import dev.orderflow.shop.store.Findings;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.topology.Partition;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the orders with Stripe's charges in both directions, while orders move. It first notes which orders are
 * paid, then reads the charges, and reads each charge's order after it. So whatever one side shows, the other must
 * show too. The payment worker fetches each page of charges, at its own pace. It blocks, and serves one audit.
 */
final class ProviderCheck {
    private static final Duration PAGE_WITHIN = Duration.ofSeconds(30);
    private static final Duration LOOK_EVERY = Duration.ofMillis(20);

    private final Store store;
    private final StoredOrders orders;
    private final Findings findings;
    private final Instant purgedBefore;

    ProviderCheck(Store store, Findings findings) {
        this.store = store;
        this.orders = new StoredOrders(store);
        this.findings = findings;
        this.purgedBefore = new Tombstones(store.redis()).purgedBefore();
    }

    void run() {
        var paidOrders = new PaidOrders(ordersWithOutcome().filter(ProviderCheck::isPaidAtStripe));
        String after = null;
        do {
            Optional<ChargePages.Page> page = fetch(after);
            if (page.isEmpty()) {
                findings.add(Finding.of(
                        Remedy.AUDIT_AGAIN,
                        "The orders were not compared with Stripe: no payment worker listed its charges within "
                                + PAGE_WITHIN.toSeconds() + " s. See that one runs, and what its log says."));
                return;
            }
            compareAll(page.get().charges(), paidOrders);
            after = page.get().next();
        } while (after != null);
        if (!paidOrders.allHaveCharges()) {
            ordersWithOutcome()
                    .filter(order -> paidOrders.lacksCharge(order.id()))
                    .forEach(this::reportMissingCharge);
        }
    }

    private void reportMissingCharge(Order order) {
        toSettle(
                order.id(),
                "Order " + order.id() + " of " + order.purchase().charge().total() + " was paid with "
                        + reference(order)
                        + ", but Stripe has no such charge for it. Check that the key is that of the account which took it.");
    }

    private void compareAll(List<Charged> charges, PaidOrders paidOrders) {
        Map<String, Order> byId = new HashMap<>();
        charges.stream()
                .map(Charged::orderId)
                .distinct()
                .collect(groupingBy(store::partitionOf))
                .forEach((partition, ids) -> read(partition, ids).forEach(order -> byId.put(order.id(), order)));
        charges.forEach(charge -> compare(charge, byId.get(charge.orderId()), paidOrders));
    }

    private void compare(Charged charge, @Nullable Order order, PaidOrders paidOrders) {
        String id = charge.orderId();
        var amount = new Money(charge.units(), charge.currency());
        String about = "Stripe has the charge " + charge.reference() + " of " + amount + " for order " + id;
        boolean kept = charge.refundedUnits() < charge.units();
        if (order != null && charge.reference().equals(reference(order))) {
            compareWithItsOrder(charge, order, paidOrders.noteCharge(id), about);
        } else if (order == null) {
            if (kept && charge.ofThisStore() && charge.createdSecond() > purgedBefore.getEpochSecond()) {
                toSettle(
                        id,
                        about + ", and no such order is stored. Refund it in Stripe's dashboard, or place it again.");
            }
        } else if (kept && (isPaidAtStripe(order) || hasEndedUnpaid(order))) {
            // An older one may be of a purged order that had the same id.
            if (charge.createdSecond()
                    >= Math.min(purgedBefore.getEpochSecond(), order.placedAt().getEpochSecond())) {
                toSettle(id, about + ", which does not record it. Refund it in Stripe's dashboard.");
            }
        }
    }

    private void compareWithItsOrder(Charged charge, Order order, long refundedBefore, String about) {
        Money total = order.purchase().charge().total();
        // A refund of our own is at Stripe a moment before it is on the order.
        boolean unseenRefund = charge.refundedUnits() > order.money().refunded().units()
                && order.status() != Status.CANCELLED
                && order.afterCharge().refundPending() == null
                && order.refunds().stream().noneMatch(refund -> refund.status() == Refund.Status.PENDING);
        if (!total.equals(new Money(charge.units(), charge.currency()))) {
            toSettle(order.id(), about + ", whose total is " + total + ".");
        } else if (hasEndedUnpaid(order) && charge.refundedUnits() < charge.units()) {
            toSettle(order.id(), about + ", which is " + order.status().label() + ". Refund it in Stripe's dashboard.");
        } else if (unseenRefund || refundedBefore > charge.refundedUnits()) {
            findings.add(Finding.ofOrder(
                    order.id(),
                    Remedy.AUDIT_AGAIN,
                    about + ", and has refunded " + new Money(charge.refundedUnits(), charge.currency())
                            + " of it, but the order says " + order.money().refunded()
                            + ". The payment worker now reads it again."));
            EventLoop.await(new PaymentHints(store).add(new PaymentHint.ChargeChanged(charge.reference(), order.id())));
        }
    }

    private void toSettle(String orderId, String problem) {
        findings.add(Finding.ofOrder(orderId, Remedy.SETTLE_AT_PROVIDER, problem));
    }

    private Optional<ChargePages.Page> fetch(@Nullable String after) {
        String requestId = UUID.randomUUID().toString();
        EventLoop.await(new PaymentHints(store).add(new PaymentHint.ChargesWanted(requestId, after)));
        var pages = new ChargePages(store.redis());
        long began = System.nanoTime();
        Optional<ChargePages.Page> page = Optional.empty();
        while (page.isEmpty() && System.nanoTime() - began < PAGE_WITHIN.toNanos()) {
            page = EventLoop.await(store.redis().loop().sleep(LOOK_EVERY).compose(woken -> pages.get(requestId)));
        }
        return page;
    }

    /** Reads them a page at a time. */
    private Stream<Order> ordersWithOutcome() {
        return store.partitions().stream()
                .mapMulti((partition, next) -> orders.eachPage(
                        partition,
                        Status.all(Status::isOutcome),
                        null,
                        ids -> read(partition, ids).forEach(next)));
    }

    private List<Order> read(Partition partition, List<String> ids) {
        return orders.read(partition, ids).stream().map(StoredOrder::order).toList();
    }

    private static boolean isPaidAtStripe(Order order) {
        return (order.took(OrderTransition.PAID) || order.took(OrderTransition.REFUNDED)) && reference(order) != null;
    }

    private static boolean hasEndedUnpaid(Order order) {
        return order.status().isFinal() && order.tookNoMoney();
    }

    private static @Nullable String reference(Order order) {
        Payment payment = order.payment();
        return payment == null ? null : payment.reference();
    }
}
