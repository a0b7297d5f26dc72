package dev.orderflow.shop.orderstore;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderFact;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.store.Streams;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.RedisException;
import dev.orderflow.streams.repair.LostEntries;
import dev.orderflow.streams.topology.Group;
import dev.orderflow.streams.topology.Partition;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes events again from the orders' hashes, after their entries were removed from a stream by hand. */
public final class LostEvents {
    /** A fact's time is read a moment before its entry gets an id. This margin covers the difference. */
    private static final Duration ENTRY_MARGIN = Duration.ofSeconds(2);

    private final Store store;
    private final StoredOrders orders;

    public LostEvents(Store store) {
        this.store = store;
        this.orders = new StoredOrders(store);
    }

    /** An order of any age may just have been cancelled, so all are read. Those that wait for a worker come first. */
    public Future<?> repairLosses() {
        return lostEntries()
                .repairWith((partition, lostSince) -> scan(partition, Status::isWaiting, lostSince)
                        .compose(waiting -> scan(partition, status -> !status.isWaiting(), lostSince)));
    }

    /** Adds the event of one of the order's facts to this stream once more. */
    public Future<?> resend(Order order, OrderFact fact, String stream) {
        return lostEntries()
                .resend(
                        stream,
                        store.partitionOf(order.id()),
                        order.history().getOrDefault(fact, order.placedAt()),
                        EventFields.write(order.event(fact), order.traceparent()));
    }

    private Future<Void> scan(Partition partition, Predicate<Status> wanted, Map<String, Instant> lostSince) {
        IndexScan index = IndexScan.of(store, partition, Status.all(wanted), IndexScan.NEWEST);
        return Futures.repeat(
                store.redis().loop(),
                () -> index.next(StoredOrders.PAGE)
                        .compose(rows -> Futures.each(rows, row -> resendLost(partition, row.id(), lostSince))
                                .map(!rows.isEmpty())));
    }

    /** A damaged hash must not hold up the rest. The audit names it. */
    private Future<Void> resendLost(Partition partition, String id, Map<String, Instant> lostSince) {
        return orders.read(partition, id)
                .compose(found ->
                        found.map(order -> resendLost(order, lostSince)).orElse(succeededFuture()))
                .recover(failure -> failure instanceof RedisException ? failedFuture(failure) : succeededFuture());
    }

    private Future<Void> resendLost(StoredOrder stored, Map<String, Instant> lostSince) {
        Order order = stored.order();
        List<OrderFact> lost = order.history().entrySet().stream()
                .filter(line -> mayBeLost(Streams.announcing(line.getKey().transition()), line.getValue(), lostSince))
                .map(Map.Entry::getKey)
                .toList();
        return Futures.each(
                        lost,
                        fact -> Futures.each(
                                streamsFor(stored, fact),
                                stream -> resend(order, fact, stream).mapEmpty()))
                .mapEmpty();
    }

    /**
     * If a group's dead letter of the event was discarded, or the group started after the event, only the other groups
     * get it, each in its retry stream.
     */
    private List<String> streamsFor(StoredOrder stored, OrderFact fact) {
        String stream = Streams.announcing(fact.transition());
        List<Group> readers = readersOf(stream);
        Instant at = requireNonNull(stored.order().history().get(fact));
        List<String> retries = readers.stream()
                .filter(group -> !stored.wasDiscarded(group, fact) && !at.isBefore(group.since()))
                .map(Group::retryStream)
                .toList();
        return retries.size() == readers.size() ? List.of(stream) : retries;
    }

    /** An event may have been in its own stream, or in the retry stream of any group that reads that. */
    private boolean mayBeLost(String stream, Instant at, Map<String, Instant> lostSince) {
        Stream<String> retries = readersOf(stream).stream().map(Group::retryStream);
        return Stream.concat(Stream.of(stream), retries)
                .map(lostSince::get)
                .anyMatch(since -> since != null && at.plus(ENTRY_MARGIN).isAfter(since));
    }

    private List<Group> readersOf(String stream) {
        return store.topology().groups().stream()
                .filter(group -> group.streams().contains(stream))
                .toList();
    }

    private LostEntries lostEntries() {
        return new LostEntries(store.redis(), store.topology());
    }
}
