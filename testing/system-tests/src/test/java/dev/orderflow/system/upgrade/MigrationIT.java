package dev.orderflow.system.upgrade;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.system.Shops;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** Opens the store that {@link WriteFormat1Store} had commit 53e765c write. */
class MigrationIT {
    private static final String RECORD = "orderflow:store";

    @AutoClose
    private final Shop shop =
            Shops.builder(MigrationIT.class).viaProxy().services().start();

    private final Map<String, JsonNode> before = new HashMap<>();

    @BeforeEach
    void restoreTheOldStore() throws IOException {
        shop.redisServer().kill();
        Path files = shop.redisServer().folder().resolve("appendonlydir");
        Files.write(files.resolve("old.base.rdb"), resource("store.rdb"));
        Files.writeString(files.resolve("appendonly.aof.manifest"), "file old.base.rdb seq 100 type b\n");
        try (Stream<Path> all = Files.list(files)) {
            for (Path newer :
                    all.filter(file -> file.toString().endsWith(".aof")).toList()) {
                Files.delete(newer);
            }
        }
        shop.redisServer().restart();
        try (MappingIterator<JsonNode> orders =
                new ObjectMapper().readerFor(JsonNode.class).readValues(resource("orders.ndjson"))) {
            orders.forEachRemaining(order -> before.put(order.path("userId").asText(), order));
        }
    }

    @Test
    void aMigrationThatIsKilledGoesOnAndEveryOrderIsWholeAndFinishes() {
        CompletableFuture<Void> halfWay =
                shop.proxy().loseReplyTo("4 9000000000000000").thenRun(shop.proxy()::block);
        Service first = shop.launch(Role.INVENTORY, Map.of());
        eventually().until(halfWay::isDone);
        first.kill();
        assertThat(record()).containsEntry("format", "2").containsEntry("migration", "4 9000000000000000");
        shop.proxy().unblock();

        shop.start(Role.API, Map.of());

        ShopClient client = shop.client();
        assertThat(client.get("/products/tea").path("onHand").asInt())
                .as("100, less the one shipped")
                .isEqualTo(99);
        assertThat(record()).doesNotContainKey("migration");
        assertThat(before)
                .hasSize(15)
                .allSatisfy((state, order) -> assertHasEveryOldField(client.get("/orders/" + id(state)), order));
        assertFoundByAddressAndDateAndInTheLedger(client);
        assertThat(client.placing(WriteFormat1Store.cart("repeated"))
                        .header("Idempotency-Key", "repeated")
                        .send()
                        .json()
                        .path("id")
                        .asText())
                .isEqualTo(id("repeated"));

        Stream.of(Role.INVENTORY, Role.PAYMENT, Role.EMAIL).forEach(role -> shop.launch(role, Map.of()));
        client.call(
                        "POST",
                        "/admin/dead-letters/"
                                + client.get("/admin/dead-letters")
                                        .at("/items/0/id")
                                        .asText() + "/replay")
                .send()
                .ok();
        Stream.of("unread", "charge-unread", "charge-pending", "mail-retrying", "mail-dead-letter")
                .forEach(state -> shop.mailbox().awaitMail(id(state), "receipt"));
        shop.mailbox().awaitMail(id("cancel-unread"), "refunded");

        assertThat(client.call("POST", "/admin/repair").send().ok().json().path("repairs"))
                .isEmpty();
        assertThat(client.awaitSettled().problems())
                .singleElement()
                .asString()
                .contains(id("charge-discarded"), "set aside");
        assertThat(shop.mailbox().mailsAbout(id("mail-discarded"))).isEmpty();
        client.cancel(id("charge-discarded"));
        assertThat(client.awaitSettled().problems()).isEmpty();
        assertThat(client.product("tea"))
                .isEqualTo(new ShopClient.Product("tea", "Green tea", "12.50", "EUR", 90, 0, 90, 10));
        assertThat(client.get("/products/tea").path("onHand").asInt()).isEqualTo(99);

        client.call("POST", "/orders/" + id("shipped") + "/refunds")
                .header("Idempotency-Key", "return")
                .json(Map.of("items", List.of(Map.of("sku", "tea", "quantity", 1)), "amount", "5.00", "restock", true))
                .send()
                .expect(202);
        assertThat(client.awaitSettled().problems()).isEmpty();
        assertThat(client.order(id("shipped")).payment().status()).isEqualTo("partially-refunded");
        assertThat(client.get("/products/tea").path("onHand").asInt()).isEqualTo(100);
    }

    @Test
    void nothingIsMigratedWhileAServiceOfTheOldReleaseIsConnected() {
        Service api;
        try (Jedis oldWorker = shop.redisServer().client()) {
            oldWorker.evalsha(oldWorker.scriptLoad("return 1"));
            api = shop.launch(Role.API, Map.of());

            eventually().until(() -> api.log().contains("Waiting for the services of the earlier release"));

            assertThat(record()).containsEntry("format", "2").containsEntry("migration", "begun");
            eventually().until(api::awaitsMigration);
        }
        api.awaitReady();
        assertThat(api.awaitsMigration()).isFalse();
        assertThat(record()).doesNotContainKey("migration");
    }

    @Test
    void aCancelWhoseStripePaymentWasNeverSettledIsNotTakenForVoid() {
        String id = id("charge-discarded");
        try (Jedis redis = shop.redisServer().client()) {
            String order = RedisKeys.order(redis, id);
            redis.hset(order, Map.of("status", "cancelled", "gateway", "stripe", "reference", "pi_1"));
            redis.hset(order, "at:cancelled", redis.hget(order, "at:reserved"));
        }

        shop.start(Role.API, Map.of());

        assertThat(shop.client().get("/orders/" + id).at("/payment/status").asText())
                .isEqualTo("processing");
    }

    @Test
    void unitsOfPurgedOrdersAreNotOnHand() {
        try (Jedis redis = shop.redisServer().client()) {
            List<String> skus =
                    IntStream.range(0, 3_000).mapToObj(n -> "old-" + n).toList();
            redis.hset("purged-sales:{stock}", skus.stream().collect(Collectors.toMap(sku -> sku, sku -> "4")));
            redis.hset(RedisKeys.COUNTS, skus.stream().collect(Collectors.toMap(sku -> sku, sku -> "6 0 4")));

            shop.start(Role.API, Map.of());

            assertThat(redis.hvals(RedisKeys.COUNTS))
                    .filteredOn("6 0 4 4"::equals)
                    .hasSize(3_000);
        }
    }

    static void assertHasEveryOldField(JsonNode now, JsonNode old) {
        if (old.isObject()) {
            old.properties().forEach(field -> assertHasEveryOldField(now.path(field.getKey()), field.getValue()));
        } else if (old.isArray() && !old.isEmpty()) {
            assertThat(now).hasSameSizeAs(old);
            IntStream.range(0, old.size()).forEach(i -> assertHasEveryOldField(now.path(i), old.get(i)));
        } else {
            assertThat(now).isEqualTo(old);
        }
    }

    private void assertFoundByAddressAndDateAndInTheLedger(ShopClient client) {
        List<String> movements = new ArrayList<>();
        for (JsonNode order : before.values()) {
            String id = order.path("id").asText();
            String email = order.path("email").asText().toUpperCase(Locale.ROOT);
            Instant placed = Instant.parse(order.path("placedAt").asText());
            assertThat(client.get("/orders?email=" + email).findValuesAsText("id"))
                    .contains(id);
            assertThat(client.get("/orders?from=" + placed + "&to=" + placed.plusMillis(1))
                            .findValuesAsText("id"))
                    .contains(id);
            String total = order.path("total").asText();
            for (JsonNode step : order.path("history")) {
                String row = id + " " + step.path("at").asText();
                switch (step.path("event").asText()) {
                    case "paid" -> movements.add(row + " " + total);
                    case "refunded" -> movements.add(row + " -" + total);
                    default -> {}
                }
            }
        }
        assertThat(client.get("/admin/ledger").path("items"))
                .map(row -> row.path("orderId").asText() + " " + row.path("at").asText() + " "
                        + row.path("amount").asText())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(movements);
    }

    private String id(String state) {
        return before.get(state).path("id").asText();
    }

    private Map<String, String> record() {
        try (Jedis redis = shop.redisServer().client()) {
            return redis.hgetAll(RECORD);
        }
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream file = MigrationIT.class.getResourceAsStream("/format-1/" + name)) {
            return file.readAllBytes();
        }
    }
}
