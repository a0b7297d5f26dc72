package dev.orderflow.shop.orderstore;

import static java.util.stream.Collectors.toMap;

import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.redis.WrongTypes;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The indexes by status as a whole. {@link IndexScan} reads their rows. */
public final class OrderIndex {
    private static final Script COUNT = Script.load(OrderIndex.class, "orders/count-orders");

    private final Store store;

    public OrderIndex(Store store) {
        this.store = store;
    }

    /** Has every status, even one with no orders. */
    public Future<Map<Status, Long>> counts() {
        List<Status> statuses = List.of(Status.values());
        return Futures.each(store.partitions(), partition -> {
                    ScriptCall call = COUNT.call();
                    statuses.forEach(status -> call.key(OrderKeys.byStatus(status, partition)));
                    return store.redis().send(call);
                })
                .map(partitions -> {
                    Map<Status, Long> counts = new EnumMap<>(Status.class);
                    for (Response sizes : partitions) {
                        for (int i = 0; i < statuses.size(); i++) {
                            counts.merge(statuses.get(i), sizes.get(i).toLong(), Long::sum);
                        }
                    }
                    return counts;
                });
    }

    /**
     * The oldest orders of a status that were placed after an epoch microsecond. Orders of other partitions can share
     * the last one's microsecond, and those are given too.
     */
    public Future<List<IndexScan.Row>> oldest(Status status, long after, int limit) {
        return Futures.each(store.partitions(), partition -> {
                    String key = OrderKeys.byStatus(status, partition);
                    return store.redis()
                            .send(
                                    key,
                                    Request.cmd(
                                            Command.ZRANGE,
                                            key,
                                            "(" + after,
                                            "+inf",
                                            "BYSCORE",
                                            "LIMIT",
                                            0,
                                            limit,
                                            "WITHSCORES"));
                })
                .map(pages -> pages.stream()
                        .flatMap(page -> Replies.fields(page).entrySet().stream())
                        .map(row -> new IndexScan.Row((long) Double.parseDouble(row.getValue()), row.getKey()))
                        .sorted(Comparator.comparingLong(IndexScan.Row::placedAt))
                        .toList())
                .map(rows -> rows.stream()
                        .takeWhile(row -> rows.size() <= limit
                                || row.placedAt() <= rows.get(limit - 1).placedAt())
                        .toList());
    }

    /**
     * Moves any index that was overwritten with another type out of the way. The repair then lists its orders again.
     */
    public Future<?> renameWrongTypes() {
        return Futures.each(
                store.partitions(),
                partition -> WrongTypes.rename(
                                store.redis(),
                                Stream.of(Status.values())
                                        .collect(toMap(
                                                status -> OrderKeys.byStatus(status, partition), status -> "zset")))
                        .mapEmpty());
    }
}
