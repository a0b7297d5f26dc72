package dev.orderflow.shop.orderstore;

import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderIds;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.store.Finding;
import dev.orderflow.shop.store.Finding.Remedy;
import dev.orderflow.shop.store.Findings;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.RedisException;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.topology.Partition;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the indexes with the orders' hashes, which it finds with SCAN, and rebuilds their rows. It blocks. */
public final class IndexCheck {
    private static final Script FIND_UNLISTED = Script.load(IndexCheck.class, "orders/find-unlisted");
    private static final Script RELIST = Script.load(IndexCheck.class, "orders/relist-order");
    private static final List<String> STATUSES =
            Stream.of(Status.values()).map(Status::label).toList();
    private static final int KEYS_PER_SCAN = 1_000;

    private final Store store;
    private final StoredOrders orders;

    public IndexCheck(Store store) {
        this.store = store;
        this.orders = new StoredOrders(store);
    }

    /** Checks the indexes by status. */
    public void run(Findings findings, Runnable afterEachPage) {
        Map<String, List<Partition>> byMaster = byMaster();
        byMaster.values().forEach(partitions -> scan(partitions, findings, afterEachPage));
        if (!byMaster.equals(byMaster())) {
            throw new RedisException("a master changed while its keys were being read");
        }
    }

    public void relist(Order order) {
        relist(List.of(order));
    }

    /** Writes every row that the orders should have, in the indexes and in the ledger. */
    public void relist(List<Order> some) {
        EventLoop.await(Futures.each(some, order -> store.redis().sendDurably(relisting(order))));
    }

    private ScriptCall relisting(Order order) {
        Partition partition = store.partitionOf(order.id());
        ScriptCall call = RELIST.call()
                .key(OrderKeys.order(partition, order.id()))
                .key(OrderKeys.byUser(order.purchase().userId(), partition))
                .key(OrderKeys.byEmail(order.purchase().email(), partition))
                .key(OrderKeys.ledger(partition))
                .arg(order.id())
                .arg(order.purchase().email())
                .packed(LedgerMembers.needed(order).entrySet().stream()
                        .flatMap(member ->
                                Stream.of(member.getKey(), member.getValue().toString()))
                        .toList());
        return withIndexes(call, partition).args(STATUSES);
    }

    private Map<String, List<Partition>> byMaster() {
        return store.partitions().stream()
                .collect(Collectors.groupingBy(partition -> Replies.info(
                                ask(partition, Request.cmd(Command.INFO).arg("server")))
                        .getOrDefault("run_id", partition.tag())));
    }

    private void scan(List<Partition> onOneMaster, Findings findings, Runnable afterEachPage) {
        String cursor = "0";
        do {
            Response page = ask(
                    onOneMaster.get(0),
                    Request.cmd(Command.SCAN)
                            .arg(cursor)
                            .arg("MATCH")
                            .arg(OrderKeys.ALL_ORDERS)
                            .arg("COUNT")
                            .arg(KEYS_PER_SCAN));
            List<String> keys = Replies.strings(page.get(1));
            for (Partition partition : onOneMaster) {
                String prefix = OrderKeys.order(partition, "");
                check(
                        partition,
                        keys.stream()
                                .filter(key -> key.startsWith(prefix))
                                .map(key -> key.substring(prefix.length()))
                                .filter(OrderIds::isValid)
                                .toList(),
                        findings);
            }
            cursor = page.get(0).toString();
            afterEachPage.run();
        } while (!cursor.equals("0"));
    }

    private void check(Partition partition, List<String> ids, Findings findings) {
        if (ids.isEmpty()) {
            return;
        }
        ScriptCall call =
                withIndexes(FIND_UNLISTED.call(), partition).packed(STATUSES).args(ids);
        ids.forEach(id -> call.key(OrderKeys.order(partition, id)));
        for (String id : Replies.strings(EventLoop.await(store.redis().send(call)))) {
            List<StoredOrder> readable = orders.read(partition, List.of(id));
            if (readable.isEmpty()) {
                findings.add(Finding.ofOrder(
                        id, Remedy.REMOVE_ORDER, "Order " + id + " is damaged, and no index can list it."));
            } else {
                Order order = readable.get(0).order();
                findings.add(
                        Finding.ofOrder(
                                id,
                                Remedy.REPAIR,
                                "Order " + id + " is " + order.status().label()
                                        + ", but the indexes by status do not list it so."),
                        () -> relist(order));
            }
        }
    }

    private static ScriptCall withIndexes(ScriptCall call, Partition partition) {
        Stream.of(Status.values()).forEach(status -> call.key(OrderKeys.byStatus(status, partition)));
        return call;
    }

    /** Asks the partition's master. */
    private Response ask(Partition partition, Request request) {
        return EventLoop.await(store.redis().send(partition.tag(), request));
    }
}
