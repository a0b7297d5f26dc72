package dev.orderflow.system.books;

import static dev.orderflow.rig.RedisKeys.BALANCE;
import static dev.orderflow.rig.RedisKeys.COUNTS;
import static dev.orderflow.rig.RedisKeys.HOLDS;
import static dev.orderflow.rig.RedisKeys.LEDGER;
import static dev.orderflow.system.Shops.unique;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.rig.ShopClient.Audit;
import dev.orderflow.system.Shops;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.UnifiedJedis;

/** Damage is planted in the books of real workers, one kind at a time, and taken out again. */
class AuditIT {
    private static final String NO_ORDER = "00000000000000000000";

    private static Shop shop;
    private static ShopClient client;
    private static Store store;
    private static UnifiedJedis redis;
    private static String paid;
    private static String declined;
    private static String refunded;

    @BeforeAll
    static void trade() {
        shop = Shops.builder(AuditIT.class)
                .set("ORDERFLOW_RETRY_MAX_AGE", "3s")
                .set("ORDERFLOW_RETRY_MAX_DELAY", "1s")
                .set("ORDERFLOW_REPAIR_EVERY", "24h")
                .start();
        client = shop.client();
        store = new Store(shop);
        redis = store.redis;
        client.stock("lamp", "10.00", 10);
        paid = client.place(Cart.of("lamp", 1).and("lamp", 1)).id();
        declined = client.place(Cart.of("lamp", 1).paidWith(Cart.DECLINED_CARD)).id();
        refunded = client.awaitStatus(client.place(Cart.of("lamp", 3)).id(), "paid")
                .id();
        client.cancel(refunded);
    }

    @AfterAll
    static void close() {
        store.close();
        shop.close();
    }

    @BeforeEach
    void theBooksAreInOrder() {
        assertThat(client.awaitSettled()).isEqualTo(new Audit(true, true, List.of()));
    }

    @Test
    void raisesNoAlarmWhileOrdersFlow() {
        String sku = unique("mug");
        client.stock(sku, "4.50", 100);
        CompletableFuture<Void> trade = CompletableFuture.runAsync(() -> {
            var random = new Random(1);
            List<String> cards = List.of(Cart.GOOD_CARD, Cart.DECLINED_CARD, "pm_card_slow_40", "pm_card_flaky");
            List<String> ids = new ArrayList<>();
            for (int i = 0; i < 120; i++) {
                ids.add(
                        0,
                        client.place(Cart.of(sku, 1 + random.nextInt(3)).paidWith(cards.get(random.nextInt(4))))
                                .id());
                if (random.nextInt(3) == 0) {
                    String recent = ids.get(random.nextInt(Math.min(ids.size(), 8)));
                    client.call("POST", "/orders/" + recent + (random.nextBoolean() ? "/cancel" : "/ship"))
                            .send();
                }
            }
        });
        Set<Boolean> settled = new TreeSet<>();
        Wait.until("trade to end and settle", () -> {
            boolean over = trade.isDone();
            Audit audit = client.audit();
            assertThat(audit.problems()).isEmpty();
            settled.add(audit.settled());
            return over && audit.settled();
        });

        trade.join();
        assertThat(settled).containsExactly(false, true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9 0 2  | has 9 in stock and 2 sold, but 10 were received
            8 1 2  | has 1 reserved, but orders hold 0
            6 0 4  | has 4 sold, but orders bought 2
            -1 0 11 | impossible counts
            eight  | cannot be read
            """)
    void findsWrongCounts(String counts, String problem) {
        assertFinds(COUNTS, key -> redis.hset(key, "lamp", counts), "Product lamp", problem);
    }

    @Test
    void checksSumsWhileOrdersAreMoving() {
        String sku = unique("vase");
        client.stock(sku, "3.00", 1_000_000);
        String slow =
                client.place(Cart.of(sku, 1).paidWith("pm_card_slow_3000")).id();
        var over = new AtomicBoolean();
        CompletableFuture<Void> trade = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 300 && !over.get(); i++) {
                client.place(Cart.of(sku, 1));
            }
        });
        String counts = redis.hget(COUNTS, "lamp");
        redis.hset(COUNTS, "lamp", "8 5 2");
        redis.hincrBy(BALANCE, "EUR", 120_000);

        Audit audit = client.audit();

        redis.hset(COUNTS, "lamp", counts);
        redis.hdel(BALANCE, "EUR");
        over.set(true);
        trade.join();
        client.awaitStatus(slow, "paid");
        assertThat(audit.problems())
                .containsExactlyInAnyOrder(
                        "Product lamp has 5 reserved, but orders hold 0.",
                        "The sandbox's balance is 1200.00 EUR, but the orders' captured rows add up to 0.00 EUR.");
    }

    @Test
    void saysSoWhenItCouldNotCheck() {
        assertFinds(
                "purged-sales:{stock}", key -> redis.set(key, "text"), "No order was checked", "purged-sales:{stock}");
        assertFinds("inactive:{stock}", key -> redis.set(key, "text"), "No order was checked", "inactive:{stock}");

        String backoff = "backoff:email-service:" + store.tagOf(paid);
        redis.zadd(
                backoff,
                IntStream.range(0, 5_001)
                        .boxed()
                        .collect(toMap(n -> "[\"_stream\",\"orders\",\"_id\",\"1-" + n + "\"]", n -> 1e15)));
        try {
            assertFinds(store.hashOf(paid), key -> redis.hdel(key, "mail:receipt"), "not checked", "email-service");
        } finally {
            redis.del(backoff);
        }
    }

    @Test
    void aRepairRebuildsIndexesAndCountsFromTheOrders() {
        String tag = store.tagOf(paid);
        ShopClient.Product lamp = client.product("lamp");
        redis.keys("by-*:" + tag + "*").forEach(redis::del);
        redis.set("by-status:paid:" + tag, "text");
        redis.hset(COUNTS, "lamp", "9 4 1");
        redis.hincrBy(BALANCE, "USD", 1);

        JsonNode repairs =
                client.call("POST", "/admin/repair").send().ok().json().path("repairs");

        assertThat(repairs.toString()).contains(paid, "lamp", "balance");
        assertThat(client.product("lamp")).isEqualTo(lamp);
        assertThat(client.audit()).isEqualTo(new Audit(true, true, List.of()));
    }

    @Test
    void aRepairPutsNoUnitsBackOnSaleWhoseOrderIsDamaged() {
        ShopClient.Product lamp = client.product("lamp");
        Runnable restore = store.save(store.hashOf(paid));
        redis.hdel(store.hashOf(paid), "email");

        client.call("POST", "/admin/repair").send().ok();

        restore.run();
        assertThat(client.product("lamp")).isEqualTo(lamp);
    }

    @Test
    void aRepairPutsNoUnitsBackOnSaleThatNoOrderAccountsFor() {
        List<Runnable> restores = List.of(store.save(COUNTS), store.save("received:{stock}"));
        redis.hset(COUNTS, "lamp", "7 0 3");

        client.call("POST", "/admin/repair").send().ok();

        assertThat(redis.hget(COUNTS, "lamp")).isEqualTo("7 0 2");
        restores.forEach(Runnable::run);
    }

    @Test
    void aRepairGoesOnPastAnOrderThatItCannotMendAndNamesIt() {
        Runnable restore = store.save(store.hashOf(declined));
        redis.hdel(store.hashOf(declined), "reason", "mail:declined");
        redis.hset(COUNTS, "lamp", "8 0 1");

        JsonNode result = client.call("POST", "/admin/repair").send().ok().json();

        restore.run();
        assertThat(result.path("problems").toString()).contains(declined, "could not be repaired");
        assertThat(redis.hget(COUNTS, "lamp")).isEqualTo("8 0 2");
    }

    @Test
    void aRepairSellsTheUnitsOfAPaidOrderEvenIfThatWasDiscarded() {
        redis.hset(store.hashOf(paid), "discarded:inventory-service:paid", "1");
        redis.hset(HOLDS, paid, "held lamp:2");
        redis.hset(COUNTS, "lamp", "10 2 0");

        client.call("POST", "/admin/repair").send().ok();

        assertThat(client.awaitSettled().problems()).isEmpty();
        assertThat(redis.hget(COUNTS, "lamp")).isEqualTo("8 0 2");
    }

    @Test
    void findsAProductThatIsGone() {
        assertFinds("products:{stock}", key -> redis.hdel(key, "lamp"), "lamp", "no name and price");
        assertFinds("skus:{stock}", key -> redis.zrem(key, "lamp"), "lamp", "not in the catalog");
    }

    @Test
    void findsWrongHolds() {
        assertFinds(HOLDS, key -> redis.hdel(key, paid), paid, "of 20.00 USD", "no record of its 2 × lamp");
        assertFinds(HOLDS, key -> redis.hset(key, paid, "held lamp:1"), paid, "holds 1 × lamp", "it is for 2 × lamp");
        assertFinds(HOLDS, key -> redis.hset(key, declined, "sold"), declined, "1 × lamp as sold");
        assertFinds(HOLDS, key -> redis.hset(key, NO_ORDER, "held lamp:1"), NO_ORDER, "no listed order");
    }

    @Test
    void findsWrongMoney() {
        assertFinds(LEDGER, key -> redis.hdel(key, paid), paid, "no record of its payment");
        assertFinds(LEDGER, key -> redis.hset(key, paid, "captured 2.00 USD"), paid, "its total is 20.00 USD");
        assertFinds(LEDGER, key -> redis.hset(key, declined, "captured 10.00 USD"), declined, "keeps 10.00 USD");
        assertFinds(LEDGER, key -> redis.hset(key, refunded, "captured 30.00 USD"), refunded, "keeps 30.00 USD");
        assertFinds(LEDGER, key -> redis.hset(key, NO_ORDER, "captured 1.00 USD"), NO_ORDER, "no listed order");
        assertFinds(
                store.hashOf(refunded),
                key -> {
                    redis.hdel(key, "at:paid", "at:refunded");
                    redis.hset(key, "voided", "1");
                },
                refunded,
                "has refunded its payment");
        assertFinds(BALANCE, key -> redis.hincrBy(key, "USD", 2_000), "balance", "USD");
    }

    @Test
    void findsADamagedOrder() {
        String hash = store.hashOf(paid);

        assertFinds(hash, redis::del, paid, "is missing");
        assertFinds(hash, key -> redis.set(key, "text"), paid, "is damaged");
        assertFinds(hash, key -> redis.hdel(key, "email"), paid, "is damaged");
        assertFinds(hash, key -> redis.hset(key, "status", "shipped"), paid, "by status");
        assertFinds(hash, key -> redis.hdel(key, "at:paid"), paid, "history");
        assertFinds(hash, key -> redis.hset(key, "item:0", "lamp|1|9.00|lamp"), paid, "do not add up");
        assertFinds(hash, key -> redis.hset(key, "gateway", "stripe"), paid, "which payment");
    }

    @Test
    void theRepairRebuildsTheIndexByAddressAndTheLedger() {
        String tag = store.tagOf(paid);
        List<String> lists = List.of(
                "/admin/ledger",
                "/orders?email=" + client.get("/orders/" + paid).path("email").asText());
        List<?> before = lists.stream().map(client::get).toList();
        redis.keys("by-email:" + tag + ":*").forEach(redis::del);
        redis.del("ledger:" + tag);
        assertThat(lists).map(client::get).noneMatch(before::contains);

        client.call("POST", "/admin/repair").send().ok();

        assertThat(lists).map(client::get).isEqualTo(before);
    }

    @Test
    void findsWrongIndexes() {
        String tag = store.tagOf(paid);

        String byUser = redis.keys("by-user:" + tag + ":*").stream()
                .filter(key -> redis.zscore(key, paid) != null)
                .findFirst()
                .orElseThrow();

        assertFinds(byUser, redis::del, paid, "index by user");
        assertFinds(byUser, key -> redis.set(key, "text"), paid, "index by user");
        String byEmail = redis.keys("by-email:" + tag + ":*").stream()
                .filter(key -> redis.zscore(key, paid) != null)
                .findFirst()
                .orElseThrow();
        assertFinds(byEmail, key -> redis.zrem(key, paid), paid, "index by e-mail address");
        assertFinds("ledger:" + tag, key -> redis.zrem(key, paid + " paid"), paid, "the ledger");
        assertFinds("by-status:paid:" + tag, key -> redis.zrem(key, paid), paid, "by status");
        assertFinds("by-status:paid:" + tag, key -> redis.set(key, "text"), paid, "by status");
        assertFinds("by-status:pending:" + tag, key -> redis.zadd(key, 1, paid), paid, "by status");
        assertFinds("order:" + tag + ":" + NO_ORDER, key -> redis.hset(key, "status", "pending"), NO_ORDER, "no index");
    }

    @Test
    void findsWorkThatNobodyWillFinish() {
        assertFinds(HOLDS, key -> redis.hset(key, paid, "held lamp:2"), paid, "stuck", "to be sold");
        assertFinds(HOLDS, key -> redis.hset(key, declined, "held lamp:1"), declined, "stuck", "to be released");
        assertFinds(store.hashOf(refunded), key -> redis.hdel(key, "at:refunded"), refunded, "stuck", "refund");
        assertFinds(store.hashOf(paid), key -> redis.hdel(key, "mail:receipt"), paid, "stuck", "receipt mail");
    }

    @Test
    void anOrderIsStuckOnlyWhenItHasNeitherARetryNorADeadLetter() {
        String id = client.place(Cart.of("lamp", 1).paidWith("pm_card_failing")).id();
        await().atMost(Wait.PATIENCE).until(() -> {
            Audit audit = client.audit();
            assertThat(audit.problems()).noneMatch(problem -> problem.contains("stuck"));
            return audit.settled();
        });
        assertThat(client.audit().problems()).singleElement().asString().contains("Dead letter", id);

        String letter = client.get("/admin/dead-letters").at("/items/0/id").asText();
        client.call("DELETE", "/admin/dead-letters/" + letter).send().ok();
        assertThat(client.audit().problems()).singleElement().asString().contains(id, "stuck", "its payment");

        client.cancel(id);
    }

    @Test
    void mendingWritesTheRecordsThatTheWorkersWrote() {
        client.stock("jug", "2.00", 5);
        String partly =
                client.awaitStatus(client.place(Cart.of("jug", 3)).id(), "paid").id();
        client.call("POST", "/orders/" + partly + "/refunds")
                .header("Idempotency-Key", "one")
                .json(Map.of("items", List.of(new Cart.Line("jug", 1)), "restock", true))
                .send()
                .ok();
        String shipped =
                client.awaitStatus(client.place(Cart.of("jug", 1)).id(), "paid").id();
        client.ship(shipped);
        String refused = client.place(Cart.of("jug", 9)).id();
        client.awaitSettled();

        for (String id : List.of(paid, declined, refunded, partly, shipped, refused)) {
            List<String> written = Arrays.asList(redis.hget(HOLDS, id), redis.hget(LEDGER, id));
            redis.hset(HOLDS, id, "rubbish");
            redis.hset(LEDGER, id, "rubbish");
            assertThat(client.get("/admin/audit").findValuesAsText("remedy")).contains("mend-order");

            assertThat(client.call("POST", "/admin/orders/" + id + "/mend")
                            .send()
                            .ok()
                            .json()
                            .path("done"))
                    .hasSize(2);

            assertThat(Arrays.asList(redis.hget(HOLDS, id), redis.hget(LEDGER, id)))
                    .isEqualTo(written);
            assertThat(client.call("POST", "/admin/orders/" + id + "/mend")
                            .send()
                            .ok()
                            .json()
                            .path("done"))
                    .isEmpty();
        }
    }

    @Test
    void onlyWhatIsDamagedCanBeRemovedAndNoTraceOfItStays() {
        client.call("DELETE", "/admin/orders/" + paid).send().expect(409);
        client.call("DELETE", "/admin/orders/" + NO_ORDER).send().expect(404);
        client.stock("cup", "2.00", 5);
        String damaged =
                client.awaitStatus(client.place(Cart.of("cup", 1)).id(), "paid").id();
        client.awaitSettled();
        redis.hdel(store.hashOf(damaged), "at:paid");
        redis.hset(LEDGER, NO_ORDER, "declined 1.00 USD");
        redis.zadd("by-status:paid:" + store.tagOf(paid), 1, "ghost");
        redis.hset(BALANCE, "USD", "much");
        client.call("POST", "/admin/orders/" + damaged + "/mend").send().expect(409);

        for (JsonNode finding : client.get("/admin/audit").path("findings")) {
            if (finding.path("remedy").asText().equals("remove-order")) {
                client.call("DELETE", "/admin/orders/" + finding.path("orderId").asText())
                        .send()
                        .expect(204);
            }
        }
        client.call("POST", "/admin/repair").send().ok();

        assertThat(client.audit().problems()).isEmpty();
        assertThat(store.tracesOf(damaged)).allMatch(key -> key.startsWith("stream:"));
        assertThat(client.product("cup").available()).isEqualTo(4);
    }

    @Test
    void capsItsList() {
        String index = "by-status:paid:" + store.tagOf(paid);
        Runnable restore = store.save(index);
        IntStream.rangeClosed(1, 600).forEach(n -> redis.zadd(index, n, "ghost-" + n));
        List<String> problems = client.audit().problems();
        restore.run();

        assertThat(problems).hasSize(101).last().isEqualTo("There are 500 more problems.");
    }

    private static void assertFinds(String key, Consumer<String> damage, String... words) {
        Runnable restore = store.save(key);
        damage.accept(key);
        Audit audit = client.audit();
        restore.run();

        assertThat(audit.ok()).isFalse();
        assertThat(audit.problems()).anySatisfy(problem -> assertThat(problem).contains(words));
    }
}
