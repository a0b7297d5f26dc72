package dev.orderflow.api.audit;

import dev.orderflow.shop.domain.OrderIds;
import dev.orderflow.shop.domain.Payment;
import dev.orderflow.shop.orderstore.OrderIndex;
import dev.orderflow.shop.paymentstore.GatewayRecord;
import dev.orderflow.shop.store.Finding;
import dev.orderflow.shop.store.Finding.Remedy;
import dev.orderflow.shop.store.Findings;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.store.Streams;
import dev.orderflow.streams.admin.StreamInspector;
import dev.orderflow.streams.admin.StreamReport;
import dev.orderflow.streams.deadletter.DeadLetter;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.repair.UnfinishedSubjects;
import dev.orderflow.streams.topology.Group;
import dev.orderflow.streams.topology.Partition;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Checks that orders, stock and money agree, while the shop stays open. What it could not check is a problem too, so
 * "ok" covers everything.
 */
@Singleton
final class Audit {
    private static final int DEAD_LETTERS_NAMED = 10;

    /**
     * What an audit found.
     *
     * @param settled whether no work was in progress, or about to be resumed by the repair
     * @param orders how many were checked
     * @param problemCount how many problems there are, listed or not
     * @param findings the listed problems, each with its remedy
     */
    public record Report(
            boolean ok,
            boolean settled,
            long orders,
            long problemCount,
            List<String> problems,
            List<FindingView> findings) {}

    /**
     * @param unfinished the backlog of the shop's own groups. Dead letters are not in progress, and other groups change
     *     neither stock nor money.
     */
    private record Activity(long entriesAdded, long unfinished) {}

    private final Store store;
    private final StoreCheck storeCheck;

    Audit(Store store, StoreCheck storeCheck) {
        this.store = store;
        this.storeCheck = storeCheck;
    }

    /** One at a time, which bounds the heap and the load on Redis. */
    synchronized Report run(boolean withProvider) {
        // This renames any stream or index of the wrong type, which would fail the reads.
        EventLoop.await(store.open().compose(open -> new OrderIndex(store).renameWrongTypes()));
        var findings = FindingList.reporting();
        Activity before = activity();
        EventLoop.await(store.alarm().vanishedAt())
                .ifPresent(
                        at -> findings.add(
                                Finding.of(
                                        Remedy.RESTORE_BACKUP,
                                        "The store vanished at " + at
                                                + ": Redis was emptied, or started without its files. Restore a backup, or call POST /admin/repair to go on without the lost orders.")));
        reportDeadLetters(findings);
        reportUnreadGroups(findings);
        boolean awaitsResend = reportRemovals(findings);
        StoreCheck.Result checked = storeCheck.run(findings);

        boolean settled =
                before.unfinished() == 0 && !awaitsResend && !checked.orderAwaitsRepair() && before.equals(activity());
        // The sandbox's records have been checked with the orders.
        if (withProvider && EventLoop.await(GatewayRecord.name(store.redis())).equals(Optional.of(Payment.STRIPE))) {
            new ProviderCheck(store, findings).run();
        }
        return new Report(
                findings.count() == 0,
                settled,
                checked.orders(),
                findings.count(),
                findings.problems(),
                findings.findings());
    }

    private Activity activity() {
        List<StreamReport> streams =
                EventLoop.await(new StreamInspector(store.redis(), store.coreTopology()).inspect());
        List<String> ours = Streams.GROUPS.stream().map(Group::name).toList();
        return new Activity(
                streams.stream().mapToLong(StreamReport::added).sum(),
                streams.stream()
                        .flatMap(stream -> stream.groups().stream())
                        .filter(group -> ours.contains(group.group()))
                        .mapToLong(StreamReport.GroupReport::backlog)
                        .sum());
    }

    /** Returns whether the workers have entries to send again. */
    private boolean reportRemovals(Findings findings) {
        boolean awaitsResend = false;
        Set<String> missingGroups = new TreeSet<>();
        for (Partition partition : store.partitions()) {
            UnfinishedSubjects unfinished = store.unfinishedOrders(partition);
            unfinished.refreshRetriesAndDeadLetters();
            missingGroups.addAll(unfinished.missingGroups());
            if (unfinished.awaitsResend()) {
                awaitsResend = true;
                findings.add(Finding.of(
                        Remedy.AUDIT_AGAIN,
                        "Entries of partition " + partition.tag()
                                + " were removed by hand, and the workers have not sent them again yet."));
            }
        }
        missingGroups.forEach(group -> findings.add(Finding.ofGroup(
                group,
                Remedy.RETIRE_GROUP,
                "The group " + group
                        + " was destroyed by hand, and trimming waits for it. Start its worker, or retire it with DELETE /admin/groups/"
                        + group + ".")));
        return awaitsResend;
    }

    /** Without this, an endpoint that was taken out of the settings would fill Redis unnoticed. */
    private void reportUnreadGroups(Findings findings) {
        List<Group> added = store.addedGroups().list();
        List<StreamReport> streams =
                added.isEmpty() ? List.of() : EventLoop.await(store.inspector().inspect());
        for (Group group : added) {
            List<StreamReport.GroupReport> reports = streams.stream()
                    .flatMap(stream -> stream.groups().stream())
                    .filter(report -> report.group().equals(group.name()))
                    .toList();
            if (reports.stream()
                    .flatMap(report -> report.consumers().stream())
                    .noneMatch(StreamReport.ConsumerReport::alive)) {
                long backlog = reports.stream()
                        .mapToLong(StreamReport.GroupReport::backlog)
                        .sum();
                findings.add(Finding.ofGroup(
                        group.name(),
                        Remedy.RETIRE_GROUP,
                        "Nothing reads for the group " + group.name() + ". Its backlog is " + backlog
                                + ", and trimming waits for it. Start its worker, or retire it with DELETE /admin/groups/"
                                + group.name() + "."));
            }
        }
    }

    private void reportDeadLetters(FindingList findings) {
        var deadLetters = store.deadLetters();
        List<DeadLetter> named = EventLoop.await(deadLetters.list(null, DEAD_LETTERS_NAMED));
        for (DeadLetter letter : named) {
            String orderId = letter.payload().getOrDefault(Streams.ORDER_ID, "");
            boolean hasOrder = OrderIds.isValid(orderId);
            String problem = "Dead letter " + letter.id() + " of " + letter.group()
                    + (hasOrder ? ", for order " + orderId + "," : "") + " waits to be replayed or discarded.";
            findings.add(
                    new Finding(problem, Remedy.REPLAY_OR_DISCARD, hasOrder ? orderId : null, null, letter.group()));
        }
        if (named.size() == DEAD_LETTERS_NAMED) {
            findings.addUnlisted(Math.max(EventLoop.await(deadLetters.count()) - DEAD_LETTERS_NAMED, 0));
        }
    }
}
