package dev.orderflow.api;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.orderflow.api.http.Route;
import dev.orderflow.api.http.Route.Body;
import dev.orderflow.api.http.Routes;
import dev.orderflow.launcher.Call;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The description is written by hand, so this holds it against the code. */
@QuarkusTest
class OpenApiTest extends ApiTest {
    private record Operation(String method, String path, boolean adminOnly, Body body, Set<String> parameters) {
        Call call(String query) {
            return ApiTest.call(method, path.replaceAll("\\{\\w+}", "x") + query);
        }
    }

    @Inject
    BeanManager beans;

    private JsonNode description;

    @BeforeEach
    void fetchWithoutAKey() throws IOException {
        description = new ObjectMapper()
                .readTree(given().accept("application/json").get("/q/openapi").asByteArray());
    }

    @Test
    void namesExactlyTheRoutesOfTheTableWithWhatEachNeedsAndTakes() {
        assertThat(described())
                .containsExactlyInAnyOrderElementsOf(Routes.ALL.stream()
                        .filter(route -> route.key() != Route.Key.NONE)
                        .map(route -> new Operation(
                                route.method().name(),
                                route.path(),
                                route.key() == Route.Key.ADMIN,
                                route.body(),
                                Set.copyOf(route.parameters())))
                        .toList());
    }

    @Test
    void namesExactlyTheRoutesThatExist() {
        List<String> routes = new ArrayList<>(inJakartaRest());
        routes.add("POST /orders");
        // Stripe and a buyer's browser call these, and no client of the shop does.
        routes.removeIf(route -> route.contains(" /webhooks/") || route.contains(" /sandbox/"));

        assertThat(described())
                .extracting(route -> route.method() + " " + route.path())
                .containsExactlyInAnyOrderElementsOf(routes);
    }

    @Test
    void everyRouteRefusesTheKeysThatItShould() {
        for (Operation route : described()) {
            route.call("").key("wrong").send().expect(401);
            if (route.adminOnly()) {
                route.call("").key(OnTestRedis.SHOP_KEY).send().expect(403);
            }
        }
    }

    @Test
    void everyRouteRefusesWhatIsNotDescribed() {
        for (Operation route : described()) {
            assertThat(route.call("?other=1").send().expect(400).body()).contains("other is an unknown parameter");
            for (String name : route.parameters()) {
                assertThat(route.call("?" + name + "=").send().expect(400).body())
                        .contains("is empty");
                assertThat(route.call("?" + name + "=1&" + name + "=1")
                                .send()
                                .expect(400)
                                .body())
                        .contains("is repeated");
            }
            if (route.body() == Body.NONE) {
                assertThat(route.call("")
                                .json("{\"other\":1}")
                                .send()
                                .expect(400)
                                .body())
                        .contains("takes no body");
            }
        }
    }

    /** Generators take an object that describes no fields for one that may have none. */
    @ParameterizedTest
    @ValueSource(strings = {"OrderRequest", "Order"})
    void metadataMayHaveAnyField(String schema) {
        assertThat(description
                        .at("/components/schemas/" + schema + "/properties/metadata/additionalProperties")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void everyReferenceLeadsSomewhere() {
        assertThat(description.findValuesAsText("$ref"))
                .isNotEmpty()
                .noneMatch(target -> description.at(target.substring(1)).isMissingNode());
    }

    @ParameterizedTest
    @CsvSource({
        "Order, shop.view.OrderView",
        "Order/properties/items/items, shop.view.OrderView$Item",
        "Refund, shop.view.RefundView",
        "Order/properties/payment, shop.view.OrderView$PaymentView",
        "Order/properties/payment/properties/dispute, shop.view.OrderView$Dispute",
        "Order/properties/history/items, shop.view.OrderView$Event",
        "Product, shop.stockstore.Product",
        "ImportResult, api.catalog.CatalogImport$Result",
        "Audit, api.audit.Audit$Report",
        "Finding, api.audit.FindingView",
        "AttentionItem, shop.orderstore.AttentionList$Item",
        "OrderTrail, api.admin.OrderTrail",
        "Retry, streams.admin.Retry",
        "PurgeResult, api.purge.Purge$Result",
        "EraseResult, api.erase.Erasure$Result",
        "Movement, shop.view.MovementView",
        "Shop, api.admin.ShopResource$Summary",
        "Stream, streams.admin.StreamReport",
        "Group, streams.admin.StreamReport$GroupReport",
        "Consumer, streams.admin.StreamReport$ConsumerReport",
        "Entry, streams.admin.Entry",
        "PendingEntry, streams.admin.Entry$Pending",
        "DeadLetter, streams.deadletter.DeadLetter"
    })
    void aSchemaHasTheFieldsOfItsRecord(String schema, String type) throws ClassNotFoundException {
        RecordComponent[] fields = Class.forName("dev.orderflow." + type).getRecordComponents();

        assertThat(description
                        .at("/components/schemas/" + schema + "/properties")
                        .fieldNames())
                .toIterable()
                .containsExactlyInAnyOrderElementsOf(
                        Arrays.stream(fields).map(RecordComponent::getName).toList());
    }

    private List<Operation> described() {
        List<Operation> routes = new ArrayList<>();
        for (Map.Entry<String, JsonNode> path : description.path("paths").properties()) {
            for (Map.Entry<String, JsonNode> operation : path.getValue().properties()) {
                if (operation.getValue().has("responses")) {
                    boolean adminOnly =
                            operation.getValue().path("security").toString().equals("[{\"adminKey\":[]}]");
                    routes.add(new Operation(
                            operation.getKey().toUpperCase(Locale.ROOT),
                            path.getKey(),
                            adminOnly,
                            bodyOf(operation.getValue()),
                            queryOf(operation.getValue())));
                }
            }
        }
        return routes;
    }

    private static Body bodyOf(JsonNode operation) {
        JsonNode types = operation.at("/requestBody/content");
        if (types.isMissingNode()) {
            return Body.NONE;
        }
        return types.has("text/csv") ? Body.CSV : Body.JSON;
    }

    private Set<String> queryOf(JsonNode operation) {
        return operation
                .path("parameters")
                .valueStream()
                .map(given -> given.has("$ref")
                        ? description.at(given.path("$ref").asText().substring(1))
                        : given)
                .filter(parameter -> parameter.path("in").asText().equals("query"))
                .map(parameter -> parameter.path("name").asText())
                .collect(Collectors.toSet());
    }

    private List<String> inJakartaRest() {
        return beans.getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .map(Bean::getBeanClass)
                .filter(type -> type.isAnnotationPresent(Path.class))
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .flatMap(OpenApiTest::routesOf)
                .toList();
    }

    private static Stream<String> routesOf(Method method) {
        Class<?> resource = method.getDeclaringClass();
        Path own = method.getAnnotation(Path.class);
        String path = resource.getAnnotation(Path.class).value() + (own == null ? "" : "/" + own.value());
        return Arrays.stream(method.getAnnotations())
                .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
                .filter(Objects::nonNull)
                .map(verb -> verb.value() + " " + path);
    }
}
