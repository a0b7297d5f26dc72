package dev.orderflow.system.books;

import static dev.orderflow.system.Shops.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Call;
import dev.orderflow.launcher.Reply;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.rig.RedisTopology;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.rig.ShopClient.Audit;
import dev.orderflow.system.Shops;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.StreamEntryID;

/** On a cluster, where an order's records lie on different nodes. Each test ends with a clean audit and an empty store. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PurgeIT {
    private static final List<String> ALL = List.of("paid", "shipped", "out-of-stock", "declined", "cancelled");

    private static Shop shop;
    private static ShopClient client;
    private static Store store;

    private final String sku = unique("lamp");

    @BeforeAll
    static void open() {
        shop = Shops.builder(PurgeIT.class).redis(RedisTopology.Kind.CLUSTER).start();
        client = shop.client();
        store = new Store(shop);
    }

    @AfterAll
    static void close() {
        store.close();
        shop.close();
    }

    @BeforeEach
    void stock() {
        client.stock(sku, "10.05", 20);
    }

    @AfterEach
    void theBooksStayInOrder() {
        assertClean();
        purge(Map.of("statuses", ALL)).ok();
        assertThat(client.get("/orders").path("items")).isEmpty();
        assertClean();
    }

    @Test
    void removesFinishedOrdersWithoutATraceAndKeepsThoseStillToShip() {
        String toShip = paidOrder();
        String shipped = paidOrder();
        String refunded = paidOrder();
        String declined =
                client.place(Cart.of(sku, 1).paidWith(Cart.DECLINED_CARD)).id();
        String tooMany = client.place(Cart.of(sku, 99)).id();
        client.ship(shipped);
        client.cancel(refunded);
        assertClean();
        ShopClient.Product before = client.product(sku);

        assertThat(removed(Map.of("dryRun", true))).isEqualTo(4);
        assertThat(store.tracesOf(shipped)).contains(RedisKeys.HOLDS, RedisKeys.LEDGER, store.hashOf(shipped));
        assertThat(removed(Map.of())).isEqualTo(4);
        assertThat(removed(Map.of())).isZero();

        assertThat(List.of(shipped, refunded, declined, tooMany))
                .flatMap(store::tracesOf)
                .isEmpty();
        assertThat(client.order(toShip).status()).isEqualTo("paid");
        assertThat(client.product(sku)).isEqualTo(before);
    }

    @Test
    void keepsAnOrderThatChangedAfterTheDate() {
        String id = paidOrder();
        String date = Instant.now().toString();
        client.ship(id);
        assertClean();

        assertThat(purge(Map.of("before", date)).ok().json().path("kept").asInt())
                .isEqualTo(1);
        assertThat(client.order(id).status()).isEqualTo("shipped");
    }

    @Test
    void keepsAnOrderThatAnyGroupHasYetToRead() {
        String id = shippedOrder();
        String stream = "stream:order-changes:" + store.tagOf(id);
        store.redis.xgroupCreate(stream, "accounting", new StreamEntryID(), false);

        assertThat(removed(Map.of())).isZero();
        assertThat(store.tracesOf(id)).contains(stream);
        store.redis.xgroupDestroy(stream, "accounting");
    }

    /** Entry ids never go back, so they then lie ahead of their orders' times. */
    @Test
    @Order(Integer.MAX_VALUE) // it leaves an entry that no purge can trim for an hour
    void keepsAnOrderThatAGroupHasYetToReadAfterTheClockWasSetBack() {
        String id = paidOrder();
        String stream = "stream:order-changes:" + store.tagOf(id);
        String anHourAhead = System.currentTimeMillis() + 3_600_000 + "-0";
        store.redis.eval("return redis.call('XSETID', KEYS[1], ARGV[1])", List.of(stream), List.of(anHourAhead));
        store.redis.xgroupCreate(stream, "accounting", new StreamEntryID(anHourAhead), false);
        client.ship(id);
        assertClean();

        assertThat(removed(Map.of())).isZero();
        store.redis.xgroupDestroy(stream, "accounting");
    }

    @Test
    void keepsAnOrderWhoseMailIsBeingRetried() {
        String id = paidOrder();
        assertClean();
        shop.mailbox().stop();
        try {
            client.ship(id);
            Wait.until("a retry", () -> store.redis.exists("backoff:email-service:" + store.tagOf(id)));

            assertThat(removed(Map.of())).isZero();
        } finally {
            shop.mailbox().start();
        }
        shop.mailbox().awaitMail(id, "shipped");
    }

    @Test
    void keepsAnOrderWithADeadLetter() {
        String id = shippedOrder();
        store.redis.xadd(
                "stream:orders:" + store.tagOf(id),
                StreamEntryID.NEW_ENTRY,
                Map.of("type", "OrderPlaced", "orderId", id));
        assertThat(client.awaitSettled().problems()).singleElement().asString().contains("Dead letter", id);

        assertThat(removed(Map.of())).isZero();
        client.call(
                        "DELETE",
                        "/admin/dead-letters/"
                                + client.get("/admin/dead-letters")
                                        .at("/items/0/id")
                                        .asText())
                .send()
                .ok();
    }

    /** A key of the wrong type in its way makes a step fail. */
    @ParameterizedTest
    @ValueSource(strings = {"purged-sales:{stock}", "snapshot:{sandbox:ledger}"})
    void aPurgeThatWasCutOffLeavesTheAuditTrueAndIsFinishedByTheNext(String obstacle) {
        Call placing = client.placing(Cart.of(sku, 2)).header("Idempotency-Key", sku);
        String id = client.awaitStatus(placing.send().json().path("id").asText(), "paid")
                .id();
        assertClean();
        Runnable restore = store.save(obstacle);
        store.redis.set(obstacle, "in the way");
        Reply cutOff = purge(Map.of("statuses", ALL));
        restore.run();

        cutOff.expect(500);
        assertClean();
        client.call("POST", "/orders/" + id + "/cancel").send().expect(404);
        placing.send().expect(503);

        purge(Map.of()).ok();
        assertThat(store.tracesOf(id)).isEmpty();
        client.awaitStatus(placing.send().expect(202).json().path("id").asText(), "paid");
        assertClean();
        assertThat(client.product(sku).sold()).isEqualTo(4);
    }

    @Test
    void refusesARequestThatIsNotDeliberate() {
        assertThat(client.call("POST", "/admin/purge")
                        .json("{}")
                        .send()
                        .expect(400)
                        .body())
                .contains("before is missing");
        assertThat(purge(Map.of("before", "2999-01-01")).expect(400).body()).contains("between 1970 and now");
        assertThat(purge(Map.of("before", "01/02/2026")).expect(400).body()).contains("2026-01-31");
        assertThat(purge(Map.of("statuses", List.of("pending"))).expect(400).body())
                .contains("statuses[0]");
    }

    private String paidOrder() {
        return client.awaitStatus(client.place(Cart.of(sku, 2)).id(), "paid").id();
    }

    private String shippedOrder() {
        String id = paidOrder();
        client.ship(id);
        assertClean();
        return id;
    }

    private static void assertClean() {
        assertThat(client.awaitSettled()).isEqualTo(new Audit(true, true, List.of()));
    }

    private static int removed(Map<String, Object> options) {
        return purge(options).ok().json().path("removed").asInt(-1);
    }

    private static Reply purge(Map<String, Object> options) {
        Map<String, Object> request = new HashMap<>(options);
        request.putIfAbsent("before", Instant.now().toString());
        return client.call("POST", "/admin/purge").json(request).send();
    }
}
