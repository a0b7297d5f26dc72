package dev.orderflow.system.books;

import static dev.orderflow.system.Shops.unique;
import static dev.orderflow.testkit.Patience.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.Call;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.rig.RedisTopology;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.system.Shops;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.XReadGroupParams;

/** Damage that the shop gets over with nobody's help, on a Redis that forbids rewriting its append-only file. */
class SelfRepairIT {
    private static Shop shop;
    private static ShopClient client;

    private final String sku = unique("lamp");

    @BeforeAll
    static void open() {
        shop = Shops.builder(SelfRepairIT.class)
                .redis(RedisTopology.Kind.STANDALONE, "--rename-command", "BGREWRITEAOF", "FORBIDDEN")
                .set("ORDERFLOW_REPAIR_EVERY", "1s")
                .set("ORDERFLOW_PARTITIONS", "1")
                .start();
        client = shop.client();
    }

    @AfterAll
    static void close() {
        shop.close();
    }

    @BeforeEach
    void stock() {
        client.stock(sku, "10.00", 10);
    }

    @AfterEach
    void theBooksBalance() {
        eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(client.audit()).isEqualTo(new ShopClient.Audit(true, true, List.of())));
    }

    @Test
    void anOrderFromATornAppendOnlyFileIsPaidAfterTheSecondRestart() throws IOException {
        Call placing = client.placing(Cart.of(sku, 1)).header("Idempotency-Key", sku);
        shop.service(Role.INVENTORY).stop();
        String id = placing.send().expect(202).json().path("id").asText();
        shop.redisServer().kill();
        String log = Files.readString(appendOnlyFile(), ISO_8859_1);
        Files.writeString(appendOnlyFile(), log.substring(0, log.lastIndexOf("OrderPlaced")), ISO_8859_1);
        shop.service(Role.INVENTORY).launch();

        restartTwiceWithAnOrderBetween();

        client.awaitStatus(id, "paid");
        assertThat(placing.send().expect(202).json().path("id").asText()).isEqualTo(id);
        shop.mailbox().awaitMail(id, "receipt");
    }

    @Test
    void unitsThatHalfAScriptReservedAreFreed() throws IOException {
        shop.redisServer().kill();
        Files.writeString(
                appendOnlyFile(),
                command("MULTI") + command("HSET", RedisKeys.COUNTS, sku, "10 4 0") + "*4\r\n$4\r\nHS",
                StandardOpenOption.APPEND);

        restartTwiceWithAnOrderBetween();

        eventually().until(() -> client.product(sku).available() == 10);
        eventually()
                .untilAsserted(() -> assertThat(shop.service(Role.API).log())
                        .contains("Product " + sku + " has 4 reserved, but orders hold 0"));
    }

    @ParameterizedTest
    @CsvSource({
        "orders, inventory-service, INVENTORY",
        "inventory-results, payment-service, PAYMENT",
        "payment-results, email-service, EMAIL"
    })
    void anOrderWhoseEntryAGroupSkippedIsDrivenOn(String stream, String group, Role worker) {
        shop.service(worker).stop();
        String id = client.place(Cart.of(sku, 2)).id();
        try (Jedis redis = shop.redisServer().client()) {
            eventually()
                    .until(() -> redis.xrange(key(redis, stream), "-", "+")
                            .toString()
                            .contains(id));
            redis.xgroupSetID(key(redis, stream), group, StreamEntryID.XGROUP_LAST_ENTRY);
        }

        shop.service(worker).restart();

        shop.mailbox().awaitMail(id, "receipt");
        assertThat(client.awaitSettled().problems()).isEmpty();
        assertThat(client.product(sku).sold()).isEqualTo(2);
        assertThat(shop.mailbox().mailsAbout(id)).hasSize(1);
    }

    @Test
    void anOrderWhoseDeadLetterWasDiscardedStaysWhereItIs() {
        String id =
                client.awaitStatus(client.place(Cart.of(sku, 1)).id(), "paid").id();
        client.awaitSettled();
        try (Jedis redis = shop.redisServer().client()) {
            String order = RedisKeys.order(redis, id);
            String email = redis.hget(order, "email");
            redis.hdel(order, "email", "mail:receipt");
            redis.xadd(
                    key(redis, "payment-results"),
                    StreamEntryID.NEW_ENTRY,
                    Map.of("type", "OrderPaid", "orderId", id, "total", "10.00 USD", "gateway", "sandbox"));
            JsonNode letter = awaitDeadLetter();
            assertThat(letter.path("cause").asText()).contains("damaged", "email");
            client.call("DELETE", "/admin/dead-letters/" + letter.path("id").asText())
                    .send()
                    .ok();
            redis.hset(order, "email", email);
        }

        assertThat(client.call("POST", "/admin/repair").send().ok().json().path("repairs"))
                .isEmpty();
        assertThat(client.get("/orders/" + id).path("mails")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"by-status:pending:", "by-status:paid:", "stream:inventory-results:"})
    void ordersGoOnPastAKeyOfTheWrongTypeAndAreListed(String name) {
        try (Jedis redis = shop.redisServer().client()) {
            redis.set(name + RedisKeys.tags(redis).get(0), "overwritten");
        }

        String id =
                client.awaitStatus(client.place(Cart.of(sku, 1)).id(), "paid").id();

        eventually()
                .until(() ->
                        client.call("GET", "/orders?status=paid").send().body().contains(id));
    }

    @Test
    void anEntryOfThirtyMegabytesIsOneDeadLetterAndKillsNothing() {
        try (Jedis redis = shop.redisServer().client()) {
            redis.xadd(key(redis, "orders"), StreamEntryID.NEW_ENTRY, Map.of("picture", "x".repeat(30 << 20)));
            client.awaitStatus(client.place(Cart.of(sku, 1)).id(), "paid");
            JsonNode letter = awaitDeadLetter();

            assertThat(letter.path("cause").asText()).contains("larger than the limit");
            assertThat(client.get("/admin/streams/orders/entries").toString()).contains("_fullSize");
            assertThat(shop.services()).allMatch(Service::isAlive);
            client.call("DELETE", "/admin/dead-letters/" + letter.path("id").asText())
                    .send()
                    .ok();
            client.call("POST", "/admin/purge")
                    .json(Map.of("before", Instant.now().toString()))
                    .send()
                    .ok();
        }
    }

    @Test
    void aGroupThatWasDestroyedByHandIsNamedAndCanBeRetired() {
        try (Jedis redis = shop.redisServer().client()) {
            String tag = RedisKeys.tags(redis).get(0);
            redis.hset("tally:payment-results:" + tag, "finished:loyalty-service", "0");
            redis.xgroupCreate(key(redis, "orders"), "reports", new StreamEntryID(), false);
            assertThat(client.audit().problems())
                    .singleElement()
                    .asString()
                    .contains("DELETE /admin/groups/loyalty-service");

            client.call("DELETE", "/admin/groups/loyalty-service").send().expect(204);
            client.call("DELETE", "/admin/groups/loyalty-service").send().expect(404);
            client.call("DELETE", "/admin/groups/email-service").send().expect(409);
            eventually().until(() -> {
                redis.xreadGroup(
                        "reports",
                        "reader",
                        XReadGroupParams.xReadGroupParams(),
                        Map.of(key(redis, "orders"), new StreamEntryID()));
                return client.get("/admin/streams").toString().contains("reader");
            });
            assertThat(client.call("DELETE", "/admin/groups/reports")
                            .send()
                            .expect(409)
                            .body())
                    .contains("live consumer");
            redis.xgroupDelConsumer(key(redis, "orders"), "reports", "reader");
            client.call("DELETE", "/admin/groups/reports").send().expect(204);
            assertThat(client.get("/admin/streams").toString()).doesNotContain("reports");
        }
    }

    private static void restartTwiceWithAnOrderBetween() {
        shop.redisServer().restart();
        awaitOpen();
        String other = unique("pen");
        client.stock(other, "1.00", 1);
        client.awaitStatus(client.place(Cart.of(other, 1)).id(), "paid");
        client.awaitSettled();
        shop.redisServer().stop();
        shop.redisServer().restart();
        awaitOpen();
    }

    private static void awaitOpen() {
        shop.services().forEach(Service::awaitReady);
        eventually().until(() -> client.call("GET", "/admin/shop").send().isOk());
    }

    private static JsonNode awaitDeadLetter() {
        return eventually().until(() -> client.get("/admin/dead-letters").at("/items/0"), JsonNode::isObject);
    }

    private static String key(Jedis redis, String stream) {
        return "stream:" + stream + ":" + RedisKeys.tags(redis).get(0);
    }

    private static Path appendOnlyFile() throws IOException {
        try (Stream<Path> files = Files.list(shop.redisServer().folder().resolve("appendonlydir"))) {
            return files.filter(file -> file.toString().endsWith(".incr.aof"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static String command(String... words) {
        return Stream.of(words)
                .map(word -> "$" + word.length() + "\r\n" + word + "\r\n")
                .collect(joining("", "*" + words.length + "\r\n", ""));
    }
}
