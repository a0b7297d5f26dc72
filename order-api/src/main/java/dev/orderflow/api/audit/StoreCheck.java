package dev.orderflow.api.audit;

import dev.orderflow.shop.domain.Line;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.orderstore.StoredOrders;
import dev.orderflow.shop.orderstore.Tombstones;
import dev.orderflow.shop.paymentstore.LedgerSums;
import dev.orderflow.shop.paymentstore.SandboxLedger;
import dev.orderflow.shop.stockstore.StockRecords;
import dev.orderflow.shop.stockstore.StockSums;
import dev.orderflow.shop.store.Finding;
import dev.orderflow.shop.store.Finding.Remedy;
import dev.orderflow.shop.store.Findings;
import dev.orderflow.shop.store.Store;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks every order, and compares the stock's counts and the sandbox's balance with their sums. It blocks. */
@Singleton
public final class StoreCheck {
    private static final int MAX_IDS_NAMED = 10;

    /**
     * The result of a check.
     *
     * @param orders how many were checked
     * @param orderAwaitsRepair whether any needs a remedy that order-api applies by itself
     */
    public record Result(long orders, boolean orderAwaitsRepair) {}

    private final Store store;
    private final OrderCheck orderCheck;
    private final StockRecords stock;
    private final SandboxLedger ledger;

    StoreCheck(Store store, OrderCheck orderCheck) {
        this.store = store;
        this.orderCheck = orderCheck;
        this.stock = new StockRecords(store.redis());
        this.ledger = new SandboxLedger(store.redis());
    }

    /** The sums are those of the moment at which this begins, so orders may go on moving. */
    public Result run(FindingList findings) {
        List<String> wrongKeys = Stream.concat(stock.keysOfWrongType().stream(), ledger.keysOfWrongType().stream())
                .toList();
        if (!wrongKeys.isEmpty()) {
            findings.add(Finding.of(
                    Remedy.RESTORE_BACKUP,
                    "No order was checked, as these keys have been overwritten with another type: "
                            + String.join(", ", wrongKeys) + ". Restore a backup."));
            return new Result(0, false);
        }
        try (StockSums stockSums = stock.beginSums();
                LedgerSums ledgerSums = ledger.beginSums()) {
            Consumer<Map<String, List<Line>>> addUp = linesByOrderId -> {
                stockSums.add(linesByOrderId);
                ledgerSums.add(linesByOrderId.keySet());
            };
            var orders = new LongAdder();
            boolean ordersAreSound = orderCheck.run(findings, page -> {
                orders.add(page.size());
                addUp.accept(page.stream()
                        .collect(Collectors.toMap(
                                Order::id, order -> order.purchase().lines())));
            });
            var result = new Result(orders.sum(), findings.withRemedy() > 0);
            store.partitions().forEach(partition -> addUp.accept(new Tombstones(store.redis()).all(partition)));

            // Where an order is missing or damaged, it is the sums that are wrong, and no count may be set by them.
            boolean trusted =
                    ordersAreSound && stockSums.countWithoutOrder() == 0 && ledgerSums.countWithoutOrder() == 0;
            Findings ofSums = trusted ? findings : withoutRemedies(findings);
            ledgerSums.check(ofSums);
            stockSums.check(ofSums);
            reportRecordsWithoutOrder(
                    stockSums.countWithoutOrder(),
                    "The stock has a record of units",
                    stock::eachPageOfOrderIds,
                    findings);
            reportRecordsWithoutOrder(
                    ledgerSums.countWithoutOrder(), "The sandbox has a payment", ledger::eachPageOfOrderIds, findings);
            return result;
        }
    }

    private void reportRecordsWithoutOrder(
            long count, String what, Consumer<Predicate<Set<String>>> orderIds, FindingList findings) {
        if (count <= 0) {
            return;
        }
        List<String> named = new ArrayList<>();
        orderIds.accept(ids -> {
            new StoredOrders(store)
                    .absent(ids).stream().limit(MAX_IDS_NAMED - named.size()).forEach(named::add);
            return named.size() < MAX_IDS_NAMED;
        });
        named.forEach(id -> findings.add(
                Finding.ofOrder(id, Remedy.REMOVE_ORDER, what + " for " + id + ", which is no listed order.")));
        if (named.isEmpty()) {
            findings.add(Finding.of(Remedy.REPAIR, what + " for an order that is damaged, or that no index lists."));
        }
        findings.addUnlisted(Math.max(count - Math.max(named.size(), 1), 0));
    }

    private static Findings withoutRemedies(Findings findings) {
        return new Findings() {
            @Override
            public void add(Finding finding) {
                findings.add(finding);
            }

            @Override
            public void add(Finding finding, Runnable repair) {
                findings.add(finding.and("This can be repaired once no order is damaged.", Remedy.REPAIR));
            }
        };
    }
}
