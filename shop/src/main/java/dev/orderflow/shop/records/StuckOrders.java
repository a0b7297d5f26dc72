package dev.orderflow.shop.records;

import dev.orderflow.shop.orderstore.LostEvents;
import dev.orderflow.shop.store.AwaitedWork;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.store.Streams;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.repair.UnfinishedSubjects;
import dev.orderflow.streams.topology.Partition;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the orders of one partition that wait for a worker, with no entry, retry or dead letter left. It blocks. */
public final class StuckOrders {
    /** An order, and the work that it waits for in vain, as no entry is left to start it. */
    public record Stuck(OrderRecords records, AwaitedWork work) {}

    private final Store store;
    private final RecordReader reader;
    private final Partition partition;
    private final UnfinishedSubjects unfinished;
    private final Set<String> uncheckedGroups = new TreeSet<>();

    public StuckOrders(Store store, RecordReader reader, Partition partition) {
        this.store = store;
        this.reader = reader;
        this.partition = partition;
        // No order waits for an added group, and a webhook endpoint that is down can have too many retries to read.
        this.unfinished = new UnfinishedSubjects(store.redis(), store.coreTopology(), partition, Streams.ORDER_ID);
    }

    /**
     * An order is stuck if it waited before the streams were read and still waits afterwards, with no transition
     * between, and they hold nothing for it. Where entries were removed by hand, the workers are about to send them
     * again.
     */
    public List<Stuck> among(List<OrderRecords> orders) {
        List<OrderRecords> suspects = orders.stream()
                .filter(records -> !unaccounted(records).isEmpty())
                .toList();
        if (suspects.isEmpty()) {
            return List.of();
        }
        unfinished.refresh();
        suspects = suspects.stream()
                .filter(records -> !unaccounted(records).isEmpty())
                .toList();
        List<Stuck> stuck = new ArrayList<>();
        for (OrderRecords records :
                reader.readAgainIfUnmoved(partition, unfinished.awaitsResend() ? List.of() : suspects)) {
            for (AwaitedWork work : unaccounted(records)) {
                if (unfinished.isComplete(work.group().name())) {
                    stuck.add(new Stuck(records, work));
                } else {
                    uncheckedGroups.add(work.group().name());
                }
            }
        }
        return stuck;
    }

    /** The groups that had too much unfinished to tell whether the orders that wait for them are stuck. */
    public Set<String> uncheckedGroups() {
        return uncheckedGroups;
    }

    /** Sends the event to the group's retry stream, so that no other group sees it again. */
    public void resendEvent(Stuck stuck) {
        EventLoop.await(new LostEvents(store)
                .resend(
                        stuck.records().order(),
                        stuck.work().fact(),
                        stuck.work().group().retryStream()));
    }

    private List<AwaitedWork> unaccounted(OrderRecords records) {
        return records.awaited().stream()
                .filter(work ->
                        !unfinished.has(work.group().name(), records.order().id()))
                .toList();
    }
}
