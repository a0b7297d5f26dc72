package dev.orderflow.api.orders;

import static dev.orderflow.testkit.Patience.eventually;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.api.ApiTest;
import dev.orderflow.launcher.Reply;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.shop.stockstore.Catalog;
import dev.orderflow.shop.stockstore.Listing;
import dev.orderflow.streams.redis.EventLoop;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.vertx.core.Future;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Command;
import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class PlacingTest extends ApiTest {
    private final String key = unique("checkout");

    @Inject
    Catalog catalog;

    @Test
    void pricesTheOrderFromTheCatalog() {
        Response reply = post(cart());

        JsonObject order = json(reply, 202);
        assertThat(order.getMap())
                .containsEntry("status", "pending")
                .containsEntry("total", "20.00")
                .containsEntry("currency", "USD");
        assertThat(order.getJsonArray("items"))
                .containsExactly(item(sku, 2).put("name", "Pen").put("price", "10.00"));
        assertThat(json(shop().get(reply.header("Location")), 200)).isEqualTo(order);
    }

    @ParameterizedTest
    @CsvSource({"0.10, USD, 3, 0.30", "19.99, EUR, 7, 139.93", "2000, JPY, 1, 2000", "0, USD, 5, 0.00"})
    void totalsAreExact(String price, String currency, int quantity, String total) {
        putProduct(sku, price, currency, null);

        JsonObject order = json(
                post(cart().put("items", JsonArray.of(item(sku, quantity))).put("total", new BigDecimal(total))), 202);

        assertThat(order.getString("total")).isEqualTo(total);
    }

    @Test
    void addsAdjustmentsToTheTotal() {
        var adjustments = JsonArray.of(
                JsonObject.of("label", "Shipping | DHL", "amount", "4.90"),
                JsonObject.of("label", "Coupon", "amount", "-5.00"));

        JsonObject order = order(place(cart().put("adjustments", adjustments).put("total", "19.9")));

        assertThat(order.getString("total")).isEqualTo("19.90");
        assertThat(order.getJsonArray("adjustments")).isEqualTo(adjustments);
    }

    @Test
    void keepsTheAddressInItsOrderAndTheMetadataExactly() {
        String address = "{\"name\":\"Zoë <b>\\\"O'Neil\\\"</b>\",\"street\":\"東京 1-2\",\"city\":\"Åre\"}";
        String metadata =
                "{\"big\":12345678901234567890123,\"empty\":[],\"none\":null,\"note\":\"a\\nb\",\"rate\":0.10,\"tags\":{}}";
        String cart = cart().put("shippingAddress", new JsonObject(address))
                .put("metadata", "?")
                .encode()
                .replace("\"?\"", metadata);

        String id = json(shop().body(cart.getBytes(UTF_8)).post("/orders"), 202).getString("id");

        assertThat(new String(shop().get("/orders/" + id).asByteArray(), UTF_8))
                .contains("\"shippingAddress\":" + address, "\"metadata\":" + metadata);
    }

    @Test
    void aDamagedListingFailsOnlyTheOrdersThatWantIt() {
        String damaged = unique("damaged");
        redis(Command.HSET, RedisKeys.PRODUCTS, damaged, "rubbish");

        List<Future<Map<String, Listing>>> together = EventLoop.await(store.redis()
                .loop()
                .call(() ->
                        succeededFuture(List.of(catalog.listings(List.of(damaged)), catalog.listings(List.of(sku))))));
        EventLoop.await(Future.join(together).otherwiseEmpty());
        redis(Command.HDEL, RedisKeys.PRODUCTS, damaged);

        assertThat(together).extracting(Future::succeeded).containsExactly(false, true);
    }

    @Test
    void withoutAKeyEachRequestIsAnOrder() {
        assertThat(place(cart())).isNotEqualTo(place(cart()));
    }

    @Test
    void aRepeatGetsTheSameOrderAfterAPriceChange() {
        JsonObject cart = cart().put("total", "20.00");
        JsonObject first = json(postUnderKey(cart.encode()), 202);
        putProduct(sku, "12.00", "USD", null);

        assertThat(json(postUnderKey(cart.put("total", 20).encodePrettily()), 202))
                .isEqualTo(first);
        assertThat(myOrders()).containsExactly(first.getString("id"));
    }

    @Test
    void aRepeatShowsTheOrderAsItNowStands() {
        paid(json(postUnderKey(cart().encode()), 202).getString("id"));

        assertThat(json(postUnderKey(cart().encode()), 202).getString("status")).isEqualTo("paid");
    }

    @Test
    void theSameKeyWithAnotherOrderIsRefused() {
        json(postUnderKey(cart().encode()), 202);

        for (JsonObject other : List.of(
                cart().put("items", JsonArray.of(item(sku, 3))),
                cart().put("items", JsonArray.of(item("no-such", 2))),
                cart().put("email", "grace@example.com"),
                cart().put("shippingAddress", JsonObject.of("city", "Oslo")),
                cart().put("metadata", JsonObject.of("cart", 7)))) {
            assertProblem(postUnderKey(other.encode()), 422, "Idempotency-Key");
        }
        assertThat(myOrders()).hasSize(1);
    }

    @Test
    void aRefusedOrderDoesNotUseUpItsKey() {
        assertProblem(postUnderKey(cart().put("total", "1.00").encode()), 409, "total");

        json(postUnderKey(cart().encode()), 202);
    }

    @Test
    void simultaneousRequestsUnderOneKeyMakeOneOrder() {
        List<CompletableFuture<Reply>> replies = IntStream.range(0, 40)
                .mapToObj(i -> call("POST", "/orders")
                        .header("Idempotency-Key", key)
                        .json(cart().encode())
                        .sendAsync())
                .toList();

        assertThat(replies.stream()
                        .map(reply -> reply.join().expect(202).json().path("id").asText())
                        .distinct()
                        .toList())
                .hasSize(1)
                .isEqualTo(myOrders());
    }

    @Test
    void preferWaitAnswersWithTheOutcome() {
        CompletableFuture<Response> reply = CompletableFuture.supplyAsync(
                () -> shop().header("Prefer", "wait=60").body(cart().encode()).post("/orders"));
        declined(eventually().until(this::myOrders, ids -> !ids.isEmpty()).get(0));

        JsonObject payment = json(reply.join(), 202).getJsonObject("payment");
        assertThat(payment.getMap())
                .containsEntry("status", "declined")
                .containsEntry("reason", "Your card was declined.");
    }

    @Test
    void preferWaitGivesUpWithTheOrderAsItIs() {
        Response reply = shop().header("Prefer", "wait=1").body(cart().encode()).post("/orders");

        assertThat(json(reply, 202).getString("status")).isEqualTo("pending");
    }

    private Response postUnderKey(String body) {
        return shop().header("Idempotency-Key", key).body(body).post("/orders");
    }
}
