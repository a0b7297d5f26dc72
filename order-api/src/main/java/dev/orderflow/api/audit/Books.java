package dev.orderflow.api.audit;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.orders.Order;
import dev.orderflow.orders.Status;
import dev.orderflow.orders.Step;
import dev.orderflow.orders.store.Keys;
import dev.orderflow.orders.store.OrderHash;
import dev.orderflow.orders.store.OrderIndex;
import dev.orderflow.orders.store.Store;
import dev.orderflow.streams.Partition;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Loop;
import dev.orderflow.streams.redis.RedisException;
import dev.orderflow.streams.redis.Replies;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the store in pages small enough that Redis never pauses. Every method blocks its thread. */
@Singleton
public final class Books {
    public static final int PAGE = 250;

    private final Store store;
    private final OrderIndex index;

    Books(Store store, OrderIndex index) {
        this.store = store;
        this.index = index;
    }

    /** The ids of the orders with this status that were placed before an epoch microsecond, newest first. */
    public void eachPage(Partition partition, Status status, long before, Consumer<List<String>> visit) {
        Long cursor = before;
        while (cursor != null) {
            OrderIndex.Page page = Loop.await(index.byStatus(List.of(partition), List.of(status), cursor, PAGE));
            if (!page.ids().isEmpty()) {
                visit.accept(page.ids());
            }
            cursor = page.next();
        }
    }

    /** Reads the orders first and their other records afterwards. Leaves out orders that are missing or unreadable. */
    public List<Dossier> dossiers(Partition partition, List<String> ids) {
        List<Map<String, String>> hashes = hashes(partition, ids);
        List<String> holds = records(Keys.HOLDS, ids);
        List<String> ledger = records(Keys.SANDBOX_LEDGER, ids);
        List<Optional<Order>> orders = new ArrayList<>();
        for (int i = 0; i < ids.size(); i++) {
            orders.add(parse(ids.get(i), hashes.get(i)));
        }
        List<Boolean> listed = Loop.await(store.redis()
                .loop()
                .call(() -> Futures.each(
                        orders,
                        order -> order.map(found -> isListedByUser(found, partition))
                                .orElse(succeededFuture(false)))));

        List<Dossier> dossiers = new ArrayList<>();
        for (int i = 0; i < ids.size(); i++) {
            if (orders.get(i).isPresent()) {
                boolean refundFailed = hashes.get(i).containsKey(OrderHash.FAILED_REFUND);
                dossiers.add(
                        new Dossier(orders.get(i).get(), holds.get(i), ledger.get(i), listed.get(i), refundFailed));
            }
        }
        return dossiers;
    }

    /** Up to {@code most} orders whose purge has begun and not ended. */
    public List<String> purging(Partition partition, int most) {
        return Replies.strings(ask(Command.SRANDMEMBER, Keys.purging(partition), List.of(Integer.toString(most))));
    }

    /** For each, the fields of its hash: none if the key is missing or is no hash. */
    public List<Map<String, String>> hashes(Partition partition, List<String> ids) {
        List<@Nullable Response> replies = Loop.await(store.redis()
                .loop()
                .call(() -> Futures.each(ids, id -> readHash(Keys.order(partition, id)))));
        return replies.stream()
                .map(reply -> reply == null ? Map.<String, String>of() : Replies.fields(reply))
                .toList();
    }

    /** As the indexes count time. */
    public static long micros(Instant time) {
        return TimeUnit.MICROSECONDS.convert(Duration.between(Instant.EPOCH, time));
    }

    /** For each id, its value in the hash, or {@link Dossier#NONE}. */
    List<String> records(String key, List<String> ids) {
        return Replies.list(ask(Command.HMGET, key, ids), value -> Objects.toString(value, Dossier.NONE));
    }

    long orderCount(Partition partition) {
        Response count = ask(Command.GET, Keys.orderCount(partition), List.of());
        return count == null ? 0 : count.toLong();
    }

    long size(Command command, String key) {
        return ask(command, key, List.of()).toLong();
    }

    Response ask(Command command, String key, List<String> args) {
        Request request = Request.cmd(command).arg(key);
        args.forEach(request::arg);
        return Loop.await(store.redis().send(key, request));
    }

    private Future<Boolean> isListedByUser(Order order, Partition partition) {
        String key = Keys.byUser(order.purchase().userId(), partition);
        return store.redis()
                .send(key, Request.cmd(Command.ZSCORE).arg(key).arg(order.id()))
                .map(Objects::nonNull);
    }

    private Future<Response> readHash(String key) {
        return store.redis()
                .send(key, Request.cmd(Command.HGETALL).arg(key))
                .recover(
                        failure -> RedisException.is(failure, "WRONGTYPE") ? succeededFuture() : failedFuture(failure));
    }

    private static Optional<Order> parse(String id, Map<String, String> fields) {
        try {
            return Optional.of(OrderHash.read(id, fields)).filter(order -> order.took(Step.PLACED));
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }
}
