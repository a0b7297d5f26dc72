package dev.orderflow.shop.orderstore;

import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.shop.domain.OrderIds;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Replies;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** The disputes, failed refunds and refunds at the provider that the owner has not dealt with. */
public final class AttentionList {
    /**
     * One change to an order's charge.
     *
     * @param kind the label of an {@link AfterCharge.Change}
     */
    public record Item(String id, String orderId, String kind, Instant at) {}

    private final Store store;

    public AttentionList(Store store) {
        this.store = store;
    }

    public Future<List<Item>> oldest(int limit) {
        return Futures.each(store.partitions(), partition -> {
                    String key = OrderKeys.attention(partition);
                    return store.redis().send(key, Request.cmd(Command.ZRANGE, key, 0, limit - 1, "WITHSCORES"));
                })
                .map(pages -> pages.stream()
                        .flatMap(page -> Replies.fields(page).entrySet().stream())
                        .map(row -> new Item(
                                row.getKey(),
                                orderOf(row.getKey()),
                                row.getKey().substring(row.getKey().indexOf('.') + 1),
                                Instant.ofEpochMilli(Long.parseLong(row.getValue()))))
                        .sorted(Comparator.comparing(Item::at))
                        .limit(limit)
                        .toList());
    }

    /** False if it is not on the list. */
    public Future<Boolean> remove(String id) {
        if (!OrderIds.isValid(orderOf(id))) {
            return succeededFuture(false);
        }
        String key = OrderKeys.attention(store.partitionOf(orderOf(id)));
        return store.redis()
                .sendDurably(key, Request.cmd(Command.ZREM, key, id))
                .map(Response::toBoolean);
    }

    private static String orderOf(String id) {
        return id.split("\\.", 2)[0];
    }
}
