package dev.orderflow.api.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.api.ApiTest;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Command;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SearchTest extends ApiTest {
    @Test
    void anIdIsFoundHoweverItIsQuoted() {
        String id = place(cart());
        place(cart());

        assertThat(List.of(
                        id.toUpperCase(Locale.ROOT),
                        id.replace('0', 'O').replace('1', 'l'),
                        "Thank you for order " + id + ", which is paid.",
                        "#" + id.replaceAll(".{4}", "$0 "),
                        id.substring(0, 9)))
                .allSatisfy(quote -> assertThat(found(quote)).containsExactly(id));
        assertThat(search(id, "&status=shipped").jsonPath().getList("items")).isEmpty();
    }

    @Test
    void aBuyerIsFoundByAddressUserIdNameOrMetadata() {
        String name = unique("Öberg");
        String id = place(cart().put("email", user + "@example.com")
                .put("shippingAddress", JsonObject.of("name", "Åsa " + name))
                .put("metadata", JsonObject.of("invoice", "INV/" + sku)));

        assertThat(List.of(
                        "Åsa <" + user + "@EXAMPLE.com>.",
                        user,
                        user.toUpperCase(Locale.ROOT),
                        name.replace('Ö', 'o') + ", asa",
                        "inv-" + sku))
                .allSatisfy(quote -> assertThat(found(quote)).containsExactly(id));
        assertThat(found("?!")).isEmpty();
        assertProblem(search(user, "&userId=1"), 400, "q cannot be given together");
        assertProblem(search("x".repeat(301), ""), 400, "q must have");
    }

    @Test
    void aSearchThatReadsOrdersGoesOnPageByPageAndMissesNone() {
        List<String> wanted = IntStream.range(0, 3)
                .mapToObj(n -> place(cart().put("shippingAddress", JsonObject.of("street", "Lane " + sku))))
                .toList();
        IntStream.range(0, 21)
                .forEach(hundreds -> IntStream.range(0, 100)
                        .mapToObj(n ->
                                call("POST", "/orders").json(cart().encode()).sendAsync())
                        .toList()
                        .forEach(reply -> reply.join().ok()));

        Response first = search(sku, "");

        assertThat(first.jsonPath().getList("items")).isEmpty();
        assertThat(first.jsonPath().getString("next")).isNotNull();
        assertThat(listed("/orders?q=" + sku, 2, "id")).containsExactly(wanted.get(2), wanted.get(1), wanted.get(0));
    }

    @Test
    void theOrdersToPackAreThePaidOnesOldestFirst() {
        List<String> paid =
                IntStream.range(0, 20).mapToObj(n -> paid(place(cart()))).toList();
        String unpaid = place(cart());

        List<String> listed = listed("/to-pack", 7, "id");

        assertThat(listed)
                .endsWith(paid.toArray(String[]::new))
                .doesNotContain(unpaid)
                .doesNotHaveDuplicates();
        assertThat(shop().get("/to-pack").jsonPath().getInt("total")).isEqualTo(listed.size());
    }

    /** The list is read 16 orders at a time, so the 16th and the 17th share their microsecond. */
    @Test
    void noOrderToPackIsSkippedForSharingItsMicrosecondWithAnother() {
        List<String> paid = new ArrayList<>();
        while (paid.size() < 17) {
            String id = paid(place(cart()));
            if (paid.size() < 16 || !paidIndex(id).equals(paidIndex(paid.get(15)))) {
                paid.add(id);
            }
        }
        Map<String, String> scores = new HashMap<>();
        for (String id : paid) {
            scores.put(id, redis(Command.ZSCORE, paidIndex(id), id).toString());
            redis(Command.ZADD, paidIndex(id), 1_000_000_000_000_000L + Math.min(paid.indexOf(id), 15), id);
        }
        try {
            assertThat(listed("/to-pack", 25, "id")).containsAll(paid).doesNotHaveDuplicates();
        } finally {
            scores.forEach((id, score) -> redis(Command.ZADD, paidIndex(id), score, id));
        }
    }

    @Test
    void aPreviewPricesARefundAndMakesNone() {
        String id = paid(place(cart()));
        String body = JsonObject.of("items", List.of(item(sku, 1))).encode();

        assertThat(json(shop().body(body).post("/orders/" + id + "/refund-preview"), 200)
                        .getString("amount"))
                .isEqualTo("10.00");
        assertProblem(shop().body("{\"amount\":21}").post("/orders/" + id + "/refund-preview"), 409, "20.00 USD");
        assertThat(order(id).containsKey("refunds")).isFalse();
    }

    @Test
    void productsAreFoundByWordsAndByState() {
        putProduct(sku + "-empty", "1.00", "USD", 0L).then().statusCode(200);

        assertThat(listed("/products?q=" + sku.toUpperCase(Locale.ROOT), 1, "sku"))
                .containsExactly(sku, sku + "-empty");
        assertThat(listed("/products?state=sold-out&q=" + sku, 1, "sku")).containsExactly(sku + "-empty");
        assertProblem(shop().get("/products?state=gone"), 400, "sold-out or inactive");
    }

    private String paidIndex(String id) {
        return "by-status:paid:" + store.partitionOf(id).tag();
    }

    private static List<String> found(String quote) {
        return search(quote, "").jsonPath().getList("items.id");
    }

    private static Response search(String quote, String more) {
        return shop().queryParam("q", quote).get("/orders" + more.replaceFirst("&", "?"));
    }
}
