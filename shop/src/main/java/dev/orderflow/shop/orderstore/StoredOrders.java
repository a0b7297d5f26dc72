package dev.orderflow.shop.orderstore;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderFact;
import dev.orderflow.shop.domain.OrderIds;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.store.Streams;
import dev.orderflow.streams.deadletter.DeadLetter;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.RedisException;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.topology.Partition;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads orders page by page, for the audit, the repair and the purge. */
public final class StoredOrders {
    /** Few enough that a page of the largest orders fits in memory. */
    public static final int PAGE = 64;

    private static final Script MARK = Script.load(StoredOrders.class, "orders/note-on-order");

    private final Store store;

    public StoredOrders(Store store) {
        this.store = store;
    }

    /** The ids of the orders that were placed before a time, newest first. The last page is empty. It blocks. */
    public void eachPage(
            Partition partition, List<Status> statuses, @Nullable Instant before, Consumer<List<String>> visit) {
        IndexScan index =
                IndexScan.of(store, partition, statuses, before == null ? IndexScan.NEWEST : OrderHash.micros(before));
        List<IndexScan.Row> rows;
        do {
            rows = EventLoop.await(index.next(PAGE));
            visit.accept(rows.stream().map(IndexScan.Row::id).distinct().toList());
        } while (!rows.isEmpty());
    }

    /** Leaves out the orders that are missing or damaged. It blocks. */
    public List<StoredOrder> read(Partition partition, List<String> ids) {
        return EventLoop.await(store.redis().loop().call(() -> Futures.each(ids, id -> read(partition, id)))).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** Those of the ids that no key belongs to. It blocks. */
    public List<String> absent(Collection<String> ids) {
        List<String> valid = ids.stream().filter(OrderIds::isValid).toList();
        List<Response> exists = EventLoop.await(Futures.each(
                valid,
                id -> store.redis()
                        .send(
                                OrderKeys.order(store, id),
                                Request.cmd(Command.EXISTS).arg(OrderKeys.order(store, id)))));
        return ids.stream()
                .filter(id ->
                        !valid.contains(id) || !exists.get(valid.indexOf(id)).toBoolean())
                .toList();
    }

    /** Notes on its order that an operator is discarding this dead letter, so that its work is not begun again. */
    public Future<Void> markDiscarded(DeadLetter letter) {
        String id = letter.payload().getOrDefault(Streams.ORDER_ID, "");
        return EventFields.factOf(letter.payload())
                .filter(fact -> OrderIds.isValid(id))
                .map(fact -> markDiscarded(id, letter.group(), fact))
                .orElse(succeededFuture());
    }

    public Future<Void> markDiscarded(String orderId, String group, OrderFact fact) {
        return store.redis()
                .sendDurably(MARK.call()
                        .key(OrderKeys.order(store, orderId))
                        .arg(StoredOrder.discardMark(group, fact))
                        .arg(1))
                .mapEmpty();
    }

    /** Format 1 kept a count of each partition's orders. It blocks. */
    public void deleteFormat1Count(Partition partition) {
        String key = "order-count:" + partition.tag();
        EventLoop.await(store.redis().sendDurably(key, Request.cmd(Command.DEL).arg(key)));
    }

    /** Empty if the order is missing or damaged. */
    Future<Optional<StoredOrder>> read(Partition partition, String id) {
        String key = OrderKeys.order(partition, id);
        return store.redis()
                .send(key, Request.cmd(Command.HGETALL).arg(key))
                .map(Replies::fields)
                .compose(fields -> {
                    Order order = OrderHash.read(id, fields);
                    Set<String> discarded = fields.keySet().stream()
                            .filter(name -> name.startsWith(StoredOrder.DISCARDED))
                            .collect(Collectors.toSet());
                    return missingFrom(order, partition)
                            .map(missing -> Optional.of(new StoredOrder(
                                    order, discarded, fields.containsKey(OrderHash.FAILED_REFUND), missing)));
                })
                .recover(failure -> failure instanceof DamagedOrder || RedisException.is(failure, "WRONGTYPE")
                        ? succeededFuture(Optional.empty())
                        : failedFuture(failure));
    }

    private Future<List<String>> missingFrom(Order order, Partition partition) {
        Map<String, Long> row = order.isErased() ? Map.of() : Map.of(order.id(), OrderHash.micros(order.placedAt()));
        List<String> names = List.of("the index by user", "the index by e-mail address", "the ledger");
        return Future.all(
                        has(OrderKeys.byUser(order.purchase().userId(), partition), row),
                        has(OrderKeys.byEmail(order.purchase().email(), partition), row),
                        has(OrderKeys.ledger(partition), LedgerMembers.needed(order)))
                .map(has -> IntStream.range(0, names.size())
                        .filter(i -> !has.<Boolean>resultAt(i))
                        .mapToObj(names::get)
                        .toList());
    }

    /** Whether the sorted set has all of these members, with these scores. */
    private Future<Boolean> has(String key, Map<String, Long> scores) {
        if (scores.isEmpty()) {
            return succeededFuture(true);
        }
        Request read = Request.cmd(Command.ZMSCORE).arg(key);
        scores.keySet().forEach(read::arg);
        return store.redis()
                .send(key, read)
                .map(reply -> Replies.list(
                                reply,
                                score -> score == null ? -1 : score.toDouble().longValue())
                        .equals(List.copyOf(scores.values())))
                .recover(failure ->
                        RedisException.is(failure, "WRONGTYPE") ? succeededFuture(false) : failedFuture(failure));
    }
}
