package dev.orderflow.system.deploy;

import static dev.orderflow.launcher.Role.API;
import static dev.orderflow.launcher.Role.EMAIL;
import static dev.orderflow.launcher.Role.INVENTORY;
import static dev.orderflow.launcher.Role.PAYMENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.Role;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.ShopClient;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;

/** The services on docker-compose.yml's environment, with two of order-api, under a real Prometheus. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ComposeSandboxIT {
    private static final int AFTER_THE_REST = Order.DEFAULT + 1;

    private static Rehearsal shop;
    private static Prometheus prometheus;

    @BeforeAll
    static void upAndOneOrder() throws IOException {
        shop = new Rehearsal(ComposeSandboxIT.class, Compose.SANDBOX.redisCommand());
        shop.start(Compose.SANDBOX.containers(API, API, INVENTORY, PAYMENT, EMAIL, Role.WEBHOOK));
        prometheus = new Prometheus(shop.services(), shop.folder());
        prometheus.awaitValues("sum(up)", 6.0);

        shop.mailbox().awaitMail(shop.placeOneOrder(), "receipt");
        prometheus.awaitValues("sum(orderflow_smtp_seconds_count)", 1.0);
    }

    @AfterAll
    static void down() {
        shop.close();
        prometheus.close();
    }

    @Test
    void prometheusLooksUpEveryServiceOnItsManagementPort() {
        int port = Documents.read(Prometheus.SETTINGS)
                .at("/scrape_configs/0/dns_sd_configs/0/port")
                .asInt();

        assertThat(Compose.SANDBOX.containers(Role.values()))
                .map(Container::managementPort)
                .containsOnly(port);
        prometheus.awaitValues("up{service='order-api'}", 1.0, 1.0);
    }

    @Test
    void everyPanelHasData() {
        awaitData(Dashboards.queries());
    }

    @Test
    void everyAlertHasDataToHoldAgainstItsThreshold() {
        awaitData(Documents.read(Prometheus.ALERTS).findValuesAsText("expr").stream()
                .map(rule -> rule.replaceFirst(" (>|==) [\\d.]+$", ""))
                .toList());
    }

    @Test
    void aHealthyShopRaisesNoAlert() {
        prometheus.awaitValues("count(ALERTS) or vector(0)", 0.0);
    }

    @Test
    void everyServicePassesTheImagesHealthCheck() {
        assertThat(shop.services()).map(ComposeSandboxIT::healthCheck).containsOnly(0);
    }

    @Test
    @Order(AFTER_THE_REST)
    void aDeadWorkersBacklogIsCountedOnceAndRaisesAnAlert() {
        shop.service(PAYMENT).kill();
        ShopClient admin = shop.admin();
        admin.stock("mouse", "9.99", 10);
        for (int order = 0; order < 3; order++) {
            admin.place(Cart.of("mouse", 1));
        }

        prometheus.awaitValues(
                "orderflow_stream_backlog{stream='inventory-results', group='payment-service'}", 3.0, 3.0);
        prometheus.awaitValues(panelQuery("In progress"), 3.0);
        prometheus.awaitValues(kedaQuery(PAYMENT), 3.0);
        prometheus.awaitValues(kedaQuery(INVENTORY), 0.0);
        prometheus.awaitValues(kedaQuery(EMAIL), 0.0);
        prometheus.awaitValues("ALERTS{alertname='OrderflowNoConsumer', group='payment-service'}", 1.0);
    }

    @Test
    @Order(AFTER_THE_REST)
    void anEndpointThatNothingReadsForRaisesAnAlert() {
        prometheus.awaitValues("sum(orderflow_webhooks_total{endpoint='crm', outcome='delivered'}) > bool 0", 1.0);
        shop.service(Role.WEBHOOK).kill();

        prometheus.awaitValues("ALERTS{alertname='OrderflowNoConsumer', group='webhook-crm'}", 1.0);
    }

    @Test
    @Order(AFTER_THE_REST)
    void aRubbishEntryRaisesTheDeadLetterAlert() {
        try (Jedis redis = shop.redis().client()) {
            String tag = RedisKeys.tags(redis).get(0);
            redis.xadd("stream:orders:" + tag, StreamEntryID.NEW_ENTRY, Map.of("not", "an event"));
        }

        prometheus.awaitValues(panelQuery("Dead letters"), 1.0);
        prometheus.awaitValues("ALERTS{alertname='OrderflowDeadLetters'}", 1.0);
    }

    @Test
    @Order(AFTER_THE_REST + 1)
    void withoutRedisTheHealthCheckFailsAndAnAlertIsRaised() {
        shop.redis().kill();

        await().atMost(Wait.PATIENCE).until(() -> healthCheck(shop.service(API)) != 0);
        prometheus.awaitValues("ALERTS{alertname='OrderflowStoreUnseen'}", 1.0);
    }

    private static void awaitData(List<String> queries) {
        await().atMost(Wait.PATIENCE)
                .untilAsserted(() -> assertThat(queries)
                        .isNotEmpty()
                        .allSatisfy(query -> assertThat(prometheus.query(query)).anyMatch(Double::isFinite)));
    }

    private static int healthCheck(Service service) {
        Map<String, String> port = Map.of("QUARKUS_MANAGEMENT_PORT", String.valueOf(service.managementPort()));
        return Tool.run(port, Dockerfile.healthCheck()).exitCode();
    }

    private static String kedaQuery(Role worker) {
        return Manifests.get("ScaledObject", worker.module())
                .at("/spec/triggers/0/metadata/query")
                .asText();
    }

    private static String panelQuery(String title) {
        List<JsonNode> panels = Dashboards.panels().stream()
                .filter(panel -> panel.get("title").asText().equals(title))
                .toList();
        return panels.get(0).at("/targets/0/expr").asText();
    }
}
