package dev.orderflow.api.audit;

import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.orderstore.IndexCheck;
import dev.orderflow.shop.orderstore.StoredOrders;
import dev.orderflow.shop.records.OrderRecords;
import dev.orderflow.shop.records.RecordReader;
import dev.orderflow.shop.records.StuckOrders;
import dev.orderflow.shop.store.Finding;
import dev.orderflow.shop.store.Finding.Remedy;
import dev.orderflow.shop.store.Findings;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.topology.Partition;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Checks each order against its own records. Those lie in other slots and cannot be read at the same moment, so a
 * fault counts only if a second read shows that the order has not changed. An order never returns to an earlier state.
 * It blocks.
 */
@Singleton
public final class OrderCheck {
    private static final String SET_ASIDE = "It was set aside, so it does not go on by itself.";

    private final Store store;
    private final RecordReader reader;
    private final StoredOrders orders;
    private final IndexCheck indexes;

    OrderCheck(Store store, RecordReader reader) {
        this.store = store;
        this.reader = reader;
        this.orders = new StoredOrders(store);
        this.indexes = new IndexCheck(store);
    }

    /**
     * Passes on each page of orders once it has been checked. Answers whether every order could be read and agrees
     * with its records.
     */
    public boolean run(Findings findings, Consumer<List<Order>> checked) {
        var allSound = new AtomicBoolean(true);
        Consumer<Finding> damage = finding -> {
            allSound.set(false);
            findings.add(finding);
        };
        indexes.run(findings, () -> checked.accept(List.of()));
        for (Partition partition : store.partitions()) {
            var stuckOrders = new StuckOrders(store, reader, partition);
            orders.eachPage(partition, List.of(Status.values()), null, ids -> {
                List<OrderRecords> page = reader.read(partition, ids);
                checkReadable(ids, page, damage);
                checkListed(partition, page, findings);
                // An order whose records disagree needs a person: no event would put it right.
                List<OrderRecords> sound = checkRecords(partition, page, damage);
                stuckOrders.among(sound).forEach(stuck -> report(stuck, stuckOrders, findings));
                checked.accept(page.stream().map(OrderRecords::order).toList());
            });
            stuckOrders
                    .uncheckedGroups()
                    .forEach(group -> findings.add(Finding.ofGroup(
                            group,
                            Remedy.AUDIT_AGAIN,
                            "It was not checked whether orders that wait for " + group + " are stuck: partition "
                                    + partition.tag() + " has too many entries, retries or dead letters.")));
        }
        return allSound.get();
    }

    private static void checkReadable(List<String> ids, List<OrderRecords> page, Consumer<Finding> damage) {
        Set<String> unreadable = new LinkedHashSet<>(ids);
        page.forEach(records -> unreadable.remove(records.order().id()));
        unreadable.forEach(id -> damage.accept(Finding.ofOrder(
                id,
                Remedy.REMOVE_ORDER,
                "Order " + id + " is listed, but what is stored of it is missing or is damaged.")));
    }

    /** An order may have been erased or corrected between the reads of its hash and its rows, so it is read again. */
    private void checkListed(Partition partition, List<OrderRecords> page, Findings findings) {
        List<OrderRecords> suspects = page.stream()
                .filter(records -> !records.stored().missingFrom().isEmpty())
                .toList();
        for (OrderRecords records : reader.readAgainIfUnmoved(partition, suspects)) {
            List<String> missing = records.stored().missingFrom();
            if (!missing.isEmpty()) {
                findings.add(
                        about(records, Remedy.REPAIR, "it is missing from " + String.join(" and ", missing)),
                        () -> indexes.relist(records.order()));
            }
        }
    }

    /** Returns the orders that have no fault. */
    private List<OrderRecords> checkRecords(Partition partition, List<OrderRecords> page, Consumer<Finding> damage) {
        Map<String, List<String>> faults = new HashMap<>();
        for (OrderRecords records : page) {
            faults.put(records.order().id(), records.faults());
        }
        faults.values().removeIf(List::isEmpty);
        List<OrderRecords> faulty = page.stream()
                .filter(records -> faults.containsKey(records.order().id()))
                .toList();
        for (OrderRecords unmoved : reader.readAgainIfUnmoved(partition, faulty)) {
            Remedy remedy = unmoved.ownFaults().isEmpty() ? Remedy.MEND_ORDER : Remedy.REMOVE_ORDER;
            faults.getOrDefault(unmoved.order().id(), List.of())
                    .forEach(fault -> damage.accept(about(unmoved, remedy, fault)));
        }
        return page.stream()
                .filter(records -> !faults.containsKey(records.order().id()))
                .toList();
    }

    private void report(StuckOrders.Stuck stuck, StuckOrders stuckOrders, Findings findings) {
        OrderRecords records = stuck.records();
        Finding finding = about(
                records,
                Remedy.REPAIR,
                "stuck: it waits for " + stuck.work().what() + ", and no entry, retry or dead letter is left");
        if (!records.canSendAgain(stuck.work())) {
            findings.add(finding.and(FindingList.UNREPAIRABLE, Remedy.REMOVE_ORDER));
        } else if (!records.isSetAside(stuck.work())) {
            findings.add(finding, () -> stuckOrders.resendEvent(stuck));
        } else if (records.order().status().isOutcome()) {
            findings.add(finding.and(SET_ASIDE + " Resume it to have that done.", Remedy.RESUME_ORDER));
        } else {
            findings.add(finding.and(SET_ASIDE + " Cancel it to return its stock and money.", Remedy.CANCEL_ORDER));
        }
    }

    private static Finding about(OrderRecords records, Remedy remedy, String fault) {
        Order order = records.order();
        return Finding.ofOrder(
                order.id(),
                remedy,
                "Order " + order.id() + " of " + order.purchase().charge().total() + " is "
                        + order.status().label() + ", but " + fault + ".");
    }
}
