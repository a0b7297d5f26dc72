package dev.orderflow.api.purge;

import dev.orderflow.api.http.Problem;
import dev.orderflow.shop.domain.Line;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.orderstore.StoredOrders;
import dev.orderflow.shop.orderstore.Tombstones;
import dev.orderflow.shop.paymentstore.SandboxLedger;
import dev.orderflow.shop.records.OrderRecords;
import dev.orderflow.shop.records.RecordReader;
import dev.orderflow.shop.stockstore.StockRecords;
import dev.orderflow.shop.stockstore.StockSums;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.repair.UnfinishedSubjects;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.trim.Trimmer;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.jboss.logging.Logger;

/** Removes old orders whose records agree, and that have no entry, retry or dead letter in any group. It blocks. */
@Singleton
final class Purge {
    private static final Logger LOG = Logger.getLogger(Purge.class);

    /**
     * How many orders were removed, or in a dry run would be.
     *
     * @param kept orders that were placed before the date, but have changed since or are not finished
     */
    public record Result(long removed, long kept, boolean dryRun) {}

    private final Store store;
    private final RecordReader reader;
    private final StockRecords stock;
    private final SandboxLedger ledger;
    private final Tombstones tombstones;

    Purge(Store store, RecordReader reader) {
        this.store = store;
        this.reader = reader;
        this.stock = new StockRecords(store.redis());
        this.ledger = new SandboxLedger(store.redis());
        this.tombstones = new Tombstones(store.redis());
    }

    synchronized Result run(PurgeRequest request) {
        store.partitions().forEach(this::requireUnfinishedWorkIsKnown);
        if (!request.dryRun()) {
            tombstones.notePurge(request.before());
        }
        var seen = new LongAdder();
        var removed = new LongAdder();
        for (Partition partition : store.partitions()) {
            UnfinishedSubjects unfinished = store.unfinishedOrders(partition);
            for (Status status : request.statuses()) {
                new StoredOrders(store).eachPage(partition, List.of(status), request.before(), ids -> {
                    List<Order> finished = finished(reader.read(partition, ids), status, request.before(), unfinished);
                    seen.add(ids.size());
                    removed.add(request.dryRun() ? finished.size() : remove(partition, status, finished));
                });
            }
            if (!request.dryRun()) {
                EventLoop.await(Trimmer.trimBefore(request.before(), store.redis(), store.topology(), partition));
            }
        }
        if (!request.dryRun()) {
            LOG.infof("Purged %d orders from before %s.", removed.sum(), request.before());
        }
        return new Result(removed.sum(), seen.sum() - removed.sum(), request.dryRun());
    }

    /**
     * The streams are read after the orders, so that they hold the entries of every transition that the orders show.
     */
    private List<Order> finished(
            List<OrderRecords> page, Status status, Instant before, UnfinishedSubjects unfinished) {
        unfinished.refresh();
        if (!unfinished.isComplete()
                || unfinished.awaitsResend()
                || !unfinished.missingGroups().isEmpty()) {
            return List.of();
        }
        return page.stream()
                .filter(records ->
                        records.faults().isEmpty() && records.awaited().isEmpty())
                .map(OrderRecords::order)
                .filter(order -> order.status() == status
                        && order.changedAt().isBefore(before)
                        && order.afterCharge().hasEndedBefore(before)
                        && !unfinished.hasInAnyGroup(order.id()))
                .toList();
    }

    /** An audit could not add up holds whose orders are removed while it runs, so the two never run at once. */
    private int remove(Partition partition, Status status, List<Order> orders) {
        StockSums auditLock = stock.beginSums();
        try (auditLock) {
            finishRemoving(partition);
            int removed = tombstones.replace(partition, status, orders);
            finishRemoving(partition);
            return removed;
        }
    }

    private void finishRemoving(Partition partition) {
        Map<String, List<Line>> linesByOrderId = tombstones.all(partition);
        if (!linesByOrderId.isEmpty()) {
            stock.purge(linesByOrderId);
            EventLoop.await(ledger.forget(linesByOrderId.keySet()));
            tombstones.remove(partition, linesByOrderId.keySet());
        }
    }

    private void requireUnfinishedWorkIsKnown(Partition partition) {
        UnfinishedSubjects unfinished = store.unfinishedOrders(partition);
        unfinished.refreshRetriesAndDeadLetters();
        if (!unfinished.isComplete()) {
            throw Problem.conflict("A partition has more than " + UnfinishedSubjects.MAX_RETRIES
                    + " retries. Let them clear. GET /admin/streams shows which group has them.");
        }
        if (!unfinished.missingGroups().isEmpty()) {
            throw Problem.conflict(
                    "These groups were destroyed by hand: " + String.join(", ", unfinished.missingGroups())
                            + ". Start their workers, or retire them with DELETE /admin/groups/{group}.");
        }
    }
}
