package dev.orderflow.api.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.api.ApiTest;
import dev.orderflow.api.OnTestRedis;
import dev.orderflow.launcher.Call;
import dev.orderflow.launcher.Reply;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that a request brings is ignored. OpenApiTest tries the same on every route. */
@QuarkusTest
class RequestCheckTest extends ApiTest {
    private static final String PART = "{\"amount\":\"1.00\"}";

    @Test
    void aCancelWithAnAmountCancelsNothing() {
        String id = paid(place(cart()));

        assertProblem(shop().body(PART).post("/orders/" + id + "/cancel"), 400, "takes no body");
        assertThat(order(id).getString("status")).isEqualTo("paid");
    }

    @ParameterizedTest
    @EnumSource(HttpClient.Version.class)
    void aBodyOfUnstatedLengthIsNotIgnored(HttpClient.Version version) throws Exception {
        String id = place(cart());
        HttpClient client = HttpClient.newBuilder()
                .version(version)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
        String order = "http://127.0.0.1:" + RestAssured.port + "/orders/" + id;
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(order))
                .headers("Authorization", "Bearer " + OnTestRedis.SHOP_KEY, "Content-Type", "application/json");
        assertThat(client.send(request.build(), BodyHandlers.discarding()).version())
                .isEqualTo(version);
        assertThat(client.send(request.build(), BodyHandlers.ofString()).body()).contains("pending");

        request.uri(URI.create(order + "/cancel"))
                .POST(BodyPublishers.ofInputStream(
                        () -> new ByteArrayInputStream(PART.getBytes(StandardCharsets.UTF_8))));

        assertThat(client.send(request.build(), BodyHandlers.ofString()).body()).contains("takes no body");
        request.uri(URI.create(order + "/ship"));
        assertThat(client.send(request.build(), BodyHandlers.ofString()).body()).contains("amount is an unknown field");
    }

    @Test
    void anExportTakesNoBody() {
        assertRefused(call("GET", "/orders").header("Accept", "text/csv").json(PART), 400, "takes no body");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", " { }\n"})
    void anEmptyBodyCancels(String body) {
        Reply reply =
                call("POST", "/orders/" + place(cart()) + "/cancel").json(body).send();

        assertThat(reply.ok().json().path("status").asText()).isEqualTo("cancelled");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /orders?user=u2                     | user is an unknown parameter. This call takes q, userId, email, status, from, to, cursor, limit.
            /orders?userid=u2                   | userid is an unknown parameter
            /orders?userId=a;b                  | b is an unknown parameter
            /orders?status=paid&status=shipped  | status is repeated
            /orders?cursor=                     | cursor is empty
            /products?limit                     | limit is empty
            /admin/shop?verbose=1               | This call takes none
            """)
    void namesTheParameterAtFault(String path, String cause) {
        assertRefused(call("GET", path), 400, cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"limit=5", "cursor=1767139200000000"})
    void anExportHasNoPages(String query) {
        assertRefused(
                call("GET", "/orders?" + query).header("Accept", "text/csv"),
                400,
                "takes userId, email, status, from, to.");
    }

    @Test
    void theKeyIsCheckedBeforeAllElse() {
        assertRefused(call("POST", "/orders?x=1").body("text/plain", "x").key("wrong"), 401, "Authorization");
        assertRefused(call("POST", "/products?x=1").json("{}").key(OnTestRedis.SHOP_KEY), 403, "admin key");
    }

    @Test
    void refusesHeadersThatWouldHaveNoEffect() {
        String product = "{\"name\":\"Pen\",\"price\":1,\"currency\":\"USD\"}";

        assertRefused(call("PUT", "/products/" + sku).json(product).header("If-None-Match", "*"), 400, "If-None-Match");
        assertRefused(call("PUT", "/products/" + sku).json(product).header("Idempotency-Key", "a"), 400, "no effect");
        assertRefused(
                call("POST", "/orders").json(cart().encode()).header("Content-Encoding", "gzip"), 415, "Encoding");
        assertRefused(call("HEAD", "/users/ada/events").header("Last-Event-ID", "0"), 400, "");
        assertThat(product(sku).getString("price")).isEqualTo("10.00");
    }

    @Test
    void refusesAnIdempotencyKeyThatIsEmptyOrRepeated() {
        Call restock = call("POST", "/products/" + sku + "/restock").json("{\"quantity\":1}");

        assertRefused(restock.header("Idempotency-Key", ""), 400, "Idempotency-Key must have");
        assertProblem(
                shop().header("Idempotency-Key", "a", "b").body(cart().encode()).post("/orders"), 400, "repeated");
    }

    private static void assertRefused(Call call, int status, String cause) {
        assertThat(call.send().expect(status).body()).contains(cause);
    }
}
