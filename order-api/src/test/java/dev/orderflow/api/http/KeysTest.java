package dev.orderflow.api.http;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.orderflow.api.ApiTest;
import dev.orderflow.api.OnTestRedis;
import dev.orderflow.shop.domain.OrderEvent;
import dev.orderflow.shop.domain.PaymentWindow;
import dev.orderflow.streams.redis.EventLoop;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.specification.RequestSpecification;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class KeysTest extends ApiTest {
    private static final Set<String> PACKERS_ROUTES = Set.of(
            "GET /orders",
            "GET /orders/{id}",
            "POST /orders/{id}/ship",
            "GET /products",
            "GET /products/{sku}",
            "GET /to-pack",
            "GET /key");

    /** An unknown parameter is refused just after the key is accepted, so a 400 shows that and runs nothing. */
    @Test
    void eachKeyOpensItsOwnRoutesAndNoOthers() {
        for (Route route : Routes.ALL) {
            if (route.key() != Route.Key.NONE) {
                String name = route.method() + " " + route.path();
                Stream<Integer> statuses = Stream.of(
                                "wrong", OnTestRedis.PACKER_KEY, OnTestRedis.SHOP_KEY, OnTestRedis.ADMIN_KEY)
                        .map(key -> call(route.method().name(), route.path().replaceAll("\\{\\w+}", "x") + "?other=1")
                                .key(key)
                                .send()
                                .status());

                assertThat(statuses)
                        .as(name)
                        .containsExactly(
                                401,
                                PACKERS_ROUTES.contains(name) ? 400 : 403,
                                route.key() == Route.Key.ADMIN ? 403 : 400,
                                400);
            }
        }
    }

    @Test
    void theDescriptionNamesThePackersRoutes() throws IOException {
        JsonNode paths = new ObjectMapper()
                .readTree(given().accept("application/json").get("/q/openapi").asByteArray())
                .path("paths");

        assertThat(paths.propertyStream()
                        .flatMap(path -> path.getValue()
                                .propertyStream()
                                .filter(operation ->
                                        operation.getValue().path("security").findValue("packerKey") != null)
                                .map(operation -> operation.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey())))
                .containsExactlyInAnyOrderElementsOf(PACKERS_ROUTES);
    }

    @Test
    void thePackerReadsAndShipsButNotWithForce() {
        String id = paid(place(cart()));
        assertThat(packer().get("/orders?status=paid&userId=" + user).asString())
                .contains(id);

        assertProblem(packer().body("{\"force\":true}").post("/orders/{id}/ship", id), 403, "force", "packer key");
        assertThat(order(id).getString("status")).isEqualTo("paid");

        JsonObject shipped = json(packer().body("{\"force\":false}").post("/orders/{id}/ship", id), 200);
        assertThat(shipped.getString("status")).isEqualTo("shipped");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/csv", "application/x-ndjson", "application/json;q=0.1, TEXT/CSV"})
    void thePackerExportsNothing(String type) {
        assertProblem(packer().header("Accept", type).get("/orders"), 403, "admin key", "packer key");
        assertProblem(packer().header("Accept", type).get("/products"), 403, "packer key");
    }

    @Test
    void onlyTheShopReadsTheUrlAtWhichABuyerPays() {
        String id = place(cart().put("returnUrl", "https://shop.example/"));
        reserve(id);
        var window = new PaymentWindow(Instant.now().plusSeconds(600), "https://pay.example/secret", null);
        EventLoop.await(committer.commitFromApi(new OrderEvent.PaymentRequested(id, SANDBOX, window), null));

        assertThat(order(id).encode()).contains("secret");
        assertThat(List.of("/orders/" + id, "/orders?userId=" + user))
                .allSatisfy(path ->
                        assertThat(packer().get(path).asString()).contains(id).doesNotContain("secret"));
    }

    private static RequestSpecification packer() {
        return withKey(OnTestRedis.PACKER_KEY);
    }
}
