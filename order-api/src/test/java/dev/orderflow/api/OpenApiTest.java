package dev.orderflow.api;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.orderflow.api.http.AdminOnly;
import dev.orderflow.rig.Call;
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
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The description is written by hand, so this holds it against the code. */
@QuarkusTest
class OpenApiTest extends ApiTest {
    private record Route(String method, String path, boolean adminOnly) {}

    @Inject
    BeanManager beans;

    private JsonNode description;

    @BeforeEach
    void fetchWithoutAKey() throws IOException {
        description = new ObjectMapper()
                .readTree(given().accept("application/json").get("/q/openapi").asByteArray());
    }

    @Test
    void namesExactlyTheRoutesThatExistAndTheKeyThatEachNeeds() {
        List<Route> routes = new ArrayList<>(inJakartaRest());
        routes.add(new Route("POST", "/orders", false));

        assertThat(described()).containsExactlyInAnyOrderElementsOf(routes);
    }

    @Test
    void everyRouteRefusesTheKeysThatItShould() {
        for (Route route : described()) {
            Call call = call(route.method(), route.path().replaceAll("\\{\\w+}", "x"));
            call.key("wrong").send().expect(401);
            if (route.adminOnly()) {
                call.key(OnTestRedis.SHOP_KEY).send().expect(403);
            }
        }
    }

    @Test
    void everyReferenceLeadsSomewhere() {
        assertThat(description.findValuesAsText("$ref"))
                .isNotEmpty()
                .noneMatch(target -> description.at(target.substring(1)).isMissingNode());
    }

    @ParameterizedTest
    @CsvSource({
        "Order, api.orders.OrderView",
        "Order/properties/items/items, api.orders.OrderView$Item",
        "Order/properties/payment, api.orders.OrderView$PaymentView",
        "Order/properties/history/items, api.orders.OrderView$Event",
        "Product, api.catalog.Product",
        "ImportResult, api.catalog.CatalogImport$Result",
        "Audit, api.audit.Audit$Report",
        "PurgeResult, api.purge.Purge$Result",
        "Shop, api.admin.ShopResource$Summary",
        "Stream, streams.StreamReport",
        "Group, streams.StreamReport$GroupReport",
        "Consumer, streams.StreamReport$ConsumerReport",
        "Entry, streams.Entry",
        "PendingEntry, streams.Entry$Pending",
        "DeadLetter, streams.DeadLetter"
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

    private List<Route> described() {
        List<Route> routes = new ArrayList<>();
        for (Map.Entry<String, JsonNode> path : description.path("paths").properties()) {
            for (Map.Entry<String, JsonNode> operation : path.getValue().properties()) {
                if (operation.getValue().has("responses")) {
                    boolean adminOnly =
                            operation.getValue().path("security").toString().equals("[{\"adminKey\":[]}]");
                    routes.add(new Route(operation.getKey().toUpperCase(Locale.ROOT), path.getKey(), adminOnly));
                }
            }
        }
        return routes;
    }

    private List<Route> inJakartaRest() {
        return beans.getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .map(Bean::getBeanClass)
                .filter(type -> type.isAnnotationPresent(Path.class))
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .flatMap(OpenApiTest::routesOf)
                .toList();
    }

    private static Stream<Route> routesOf(Method method) {
        Class<?> resource = method.getDeclaringClass();
        Path own = method.getAnnotation(Path.class);
        String path = resource.getAnnotation(Path.class).value() + (own == null ? "" : "/" + own.value());
        boolean adminOnly =
                resource.isAnnotationPresent(AdminOnly.class) || method.isAnnotationPresent(AdminOnly.class);
        return Arrays.stream(method.getAnnotations())
                .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
                .filter(Objects::nonNull)
                .map(verb -> new Route(verb.value(), path, adminOnly));
    }
}
