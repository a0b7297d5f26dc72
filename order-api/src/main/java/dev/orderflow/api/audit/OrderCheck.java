package dev.orderflow.api.audit;

import static java.util.stream.Collectors.toMap;

import dev.orderflow.orders.Line;
import dev.orderflow.orders.Order;
import dev.orderflow.orders.Status;
import dev.orderflow.orders.Streams;
import dev.orderflow.orders.store.Keys;
import dev.orderflow.orders.store.OrderHash;
import dev.orderflow.orders.store.OrderIndex;
import dev.orderflow.streams.Partition;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Checks each order of one partition against its own records. Those lie in other slots and cannot be read at the same
 * moment, so a doubt counts only if a second look finds that the order has not moved. Orders never move back.
 */
final class OrderCheck {
    private static final int MOST_INTERRUPTED_PURGES = 8;

    /** The groups whose work shows in the books. */
    static final List<String> MOVERS = List.of(Streams.INVENTORY.name(), Streams.PAYMENT.name());

    private final Books books;
    private final Partition partition;
    private final Unfinished unfinished;
    private final Instant horizon;
    private final Findings findings;
    private final Sums sums;
    private long checked;

    OrderCheck(Books books, Partition partition, Unfinished unfinished, Findings findings, Sums sums) {
        this.books = books;
        this.partition = partition;
        this.unfinished = unfinished;
        this.horizon = unfinished.horizon(MOVERS);
        this.findings = findings;
        this.sums = sums;
    }

    /** Returns how many orders it checked. */
    long run() {
        for (Status status : Status.values()) {
            books.eachPage(partition, status, OrderIndex.NEWEST, ids -> check(status, ids));
        }
        addHalfPurged();
        return checked;
    }

    private void check(Status status, List<String> ids) {
        List<Dossier> dossiers = books.dossiers(partition, ids).stream()
                .filter(dossier -> dossier.order().status() == status)
                .toList();
        Map<Order, List<String>> doubts = new LinkedHashMap<>();
        for (Dossier dossier : dossiers) {
            sums.add(dossier.order().purchase().lines(), dossier.hold(), dossier.ledgerRow());
            List<String> faults = dossier.faults();
            if (faults.isEmpty() && unfinished.isDoneWith(dossier.order(), horizon)) {
                faults = dossier.awaited()
                        .map(what ->
                                List.of("stuck: it waits for " + what + ", and no entry, retry or dead letter is left"))
                        .orElse(faults);
            }
            if (!faults.isEmpty()) {
                doubts.put(dossier.order(), faults);
            }
        }
        checked += dossiers.size();
        if (!doubts.isEmpty()) {
            reportUnmoved(doubts);
        }
        if (dossiers.size() < ids.size()) {
            Set<String> found =
                    dossiers.stream().map(dossier -> dossier.order().id()).collect(Collectors.toSet());
            reportStillListed(
                    status, ids.stream().filter(id -> !found.contains(id)).toList());
        }
    }

    private void reportUnmoved(Map<Order, List<String>> doubts) {
        Map<String, Order> now = books
                .dossiers(partition, doubts.keySet().stream().map(Order::id).toList())
                .stream()
                .collect(toMap(dossier -> dossier.order().id(), Dossier::order));
        doubts.forEach((order, faults) -> {
            Order again = now.get(order.id());
            if (again != null && again.history().equals(order.history())) {
                faults.forEach(fault -> findings.add(
                        "Order " + order.id() + " is " + order.status().label() + ", but " + fault + "."));
            }
        });
    }

    /** An order leaves its index in the same script that changes or removes its hash. */
    private void reportStillListed(Status status, List<String> ids) {
        Response scores = books.ask(Command.ZMSCORE, Keys.byStatus(status, partition), ids);
        for (int i = 0; i < ids.size(); i++) {
            if (scores.get(i) != null) {
                findings.add("Order " + ids.get(i) + " is listed as " + status.label()
                        + ", but its hash is missing, is damaged or has another status.");
            }
        }
    }

    /** Each purge that was interrupted has left up to a page of orders, whose holds and ledger rows may still count. */
    private void addHalfPurged() {
        List<String> ids = books.purging(partition, MOST_INTERRUPTED_PURGES * Books.PAGE);
        if (ids.isEmpty()) {
            return;
        }
        List<Map<String, String>> tombstones = books.hashes(partition, ids);
        List<String> holds = books.records(Keys.HOLDS, ids);
        List<String> ledger = books.records(Keys.SANDBOX_LEDGER, ids);
        for (int i = 0; i < ids.size(); i++) {
            String lines = tombstones.get(i).get(OrderHash.TOMBSTONE);
            sums.add(lines == null ? List.of() : Line.parse(lines), holds.get(i), ledger.get(i));
        }
    }
}
