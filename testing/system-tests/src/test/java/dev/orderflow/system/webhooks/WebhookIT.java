package dev.orderflow.system.webhooks;

import static dev.orderflow.system.Shops.unique;
import static dev.orderflow.testkit.Patience.eventually;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.Reply;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.system.Shops;
import dev.orderflow.system.guarantees.Certificate;
import dev.orderflow.system.webhooks.Receiver.Request;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** The packaged webhook worker. Each test has endpoints and a worker of its own, in one shop. */
class WebhookIT {
    private static final int ORDERS = Integer.getInteger("orderflow.webhook.orders", 400);
    private static final int ORDERS_AT_ONCE = 50;

    @AutoClose
    private static Shop shop;

    private static ShopClient client;

    @BeforeAll
    static void open() {
        shop = Shops.builder(WebhookIT.class)
                .services(Role.API, Role.INVENTORY, Role.PAYMENT)
                .start();
        client = shop.client();
        client.stock("tea", "Thé vert 緑茶", "12.50", "EUR", 1_000_000);
    }

    @AfterEach
    void stopWorkers() {
        shop.services(Role.WEBHOOK).forEach(Service::kill);
    }

    @Test
    void everyOrderArrivesUnderOneIdThroughKillsAndAnOutageWhileAnotherEndpointHangs() {
        try (var good = new Receiver("GOOD");
                var hanging = new Receiver("HANGING")) {
            hanging.status = Receiver.HANG;
            Service worker = start(Map.of(hanging.setting("TIMEOUT"), "60s"), good, hanging);
            Instant began = Instant.now();

            List<String> ids = new ArrayList<>(place(ORDERS / 4));
            worker.restart();
            good.close();
            ids.addAll(place(ORDERS / 4));
            eventually().until(() -> worker.metric("orderflow_webhooks_total", "endpoint=good", "outcome=failed") > 0);
            worker.kill();
            good.open();
            worker.launch();
            ids.addAll(place(ORDERS / 4));
            worker.awaitReady();
            ids.addAll(place(ORDERS / 4));
            worker.restart();
            awaitAllPaid();
            eventually().atMost(Duration.ofMinutes(3)).until(() -> backlog("webhook-good") == 0);

            Map<String, Set<String>> idsByEvent = good.requests().stream()
                    .collect(groupingBy(
                            request -> request.orderId() + " " + request.type(), mapping(Request::id, toSet())));
            Set<String> expected = ids.stream()
                    .flatMap(id -> Stream.of(id + " order.placed", id + " order.reserved", id + " order.paid"))
                    .collect(toSet());
            System.out.printf(
                    "%d orders, %d webhooks, %d requests in %d s%n",
                    ids.size(),
                    idsByEvent.size(),
                    good.requests().size(),
                    Duration.between(began, Instant.now()).toSeconds());
            assertThat(idsByEvent.keySet()).isEqualTo(expected);
            assertThat(idsByEvent.values()).allMatch(webhookIds -> webhookIds.size() == 1);
            assertThat(Set.copyOf(idsByEvent.values())).hasSize(expected.size());
            assertThat(good.badSignatures).hasValue(0);
            assertThat(hanging.requests()).isNotEmpty();
            eventually().until(() -> backlog("webhook-hanging") == expected.size());
            assertThat(worker.log()).doesNotContain(good.token, good.secret(), hanging.token);
        }
    }

    @Test
    void aNewEndpointStartsFromNowAndGetsItsEventsWithTheOrderAsTheApiShowsIt() {
        String before = paidOrder();
        try (var crm = new Receiver("MY_CRM")) {
            String newSecret = "whsec_" + "A".repeat(32);
            Service worker = start(
                    Map.of(
                            crm.setting("EVENTS"),
                            "order.paid, order.refund-succeeded",
                            crm.setting("SECRET"),
                            newSecret + "," + crm.secret()),
                    crm);
            String id = paidOrder();

            Request paid = crm.await(id, "order.paid");
            JsonNode order = client.get("/orders/" + id);
            assertThat(paid.body().get("data")).isEqualTo(order);
            assertThat(paid.body().get("timestamp")).isEqualTo(order.at("/history/2/at"));

            List<String> refunds = List.of(refund(id), refund(id));
            eventually().until(() -> crm.requests(id, "order.refund-succeeded").size() == 2);
            assertThat(crm.requests(id, "order.refund-succeeded"))
                    .map(request -> request.body().path("refundId").asText())
                    .hasSameElementsAs(refunds);
            assertThat(crm.requests()).map(Request::id).hasSize(3).doesNotHaveDuplicates();
            assertThat(worker.log())
                    .contains("in the group webhook-my-crm")
                    .doesNotContain("does not read ORDERFLOW_WEBHOOKS");

            worker.kill();
            String meanwhile = paidOrder();
            try (Jedis redis = shop.redisServer().client()) {
                redis.keys("stream:payment-results:*").forEach(key -> redis.xtrim(key, 0, false));
            }
            worker.restart();

            assertThat(crm.await(meanwhile, "order.paid").id())
                    .isEqualTo(paid.id().replace(id, meanwhile));
            try (Jedis redis = shop.redisServer().client()) {
                eventually().until(() -> redis.keys("losses:*").isEmpty());
            }
            eventually().until(() -> backlog("webhook-my-crm") == 0);
            assertThat(crm.requests(id, "order.paid")).map(Request::id).containsOnly(paid.id());
            assertThat(crm.requests(before, "order.paid")).isEmpty();
        }
    }

    @Test
    void retriesHeedRetryAfterAndEndAsADeadLetterThatIsReplayedUnderTheSameId() {
        try (var busy = new Receiver("BUSY");
                var gone = new Receiver("GONE")) {
            busy.status = 429;
            busy.retryAfter = "3";
            gone.status = 410;
            Service worker = start(
                    Map.of(
                            "ORDERFLOW_RETRY_MAX_AGE",
                            "3s",
                            busy.setting("EVENTS"),
                            "order.shipped",
                            gone.setting("EVENTS"),
                            "order.shipped"),
                    busy,
                    gone);
            String buyer = unique("buyer");
            String id = client.place(Cart.of("tea", 1).by(buyer, buyer + "@example.com"))
                    .id();
            client.awaitStatus(id, "paid");
            client.ship(id);

            eventually().until(() -> deadLetters("webhook-busy").size() == 1);
            List<Request> tries = busy.requests();
            assertThat(tries).hasSize(2);
            assertThat(tries.get(1).at()).isAfter(tries.get(0).at().plusMillis(2_900));
            assertThat(gone.requests()).hasSize(1);
            assertThat(deadLetters("webhook-gone").toString()).contains("answered 410");
            assertThat(deadLetters("webhook-busy").toString()).contains("Still failing", "answered 429");
            assertThat(client.call("POST", "/admin/erase")
                            .json(Map.of("userId", buyer))
                            .send()
                            .expect(409)
                            .body())
                    .contains("is not finished");

            gone.status = 204;
            client.call(
                            "POST",
                            "/admin/dead-letters/"
                                    + deadLetters("webhook-gone")
                                            .get(0)
                                            .path("id")
                                            .asText() + "/replay")
                    .send()
                    .ok();
            assertThat(gone.await(id, "order.shipped").id())
                    .isEqualTo(tries.get(0).id());
            assertThat(worker.log() + worker.metrics() + deadLetters("webhook-busy") + client.get("/admin/streams"))
                    .doesNotContain(busy.token, busy.secret().substring(6));
        }
    }

    @Test
    void aRemovedEndpointIsReportedUntilItIsRetiredAndThenLeavesNothing() {
        try (var old = new Receiver("OLD")) {
            old.status = 500;
            Service worker = start(Map.of(), old);
            paidOrder();
            eventually().until(() -> !old.requests().isEmpty());
            retire("webhook-old").expect(409);
            assertThat(client.audit().problems()).noneMatch(problem -> problem.contains("webhook-old"));

            worker.stop();
            Service without = start(Map.of());
            eventually().untilAsserted(() -> {
                assertThat(without.log()).contains("DELETE /admin/groups/webhook-old");
                assertThat(client.audit().problems())
                        .anyMatch(problem ->
                                problem.contains("Nothing reads for the group webhook-old. Its backlog is 3,"));
            });

            retire("webhook-old").expect(204);
            retire("webhook-old").expect(404);
            assertThat(client.audit().problems()).noneMatch(problem -> problem.contains("webhook-old"));
            try (Jedis redis = shop.redisServer().client()) {
                assertThat(redis.keys("*webhook-old*")).isEmpty();
                assertThat(redis.hgetAll("orderflow:store") + " " + client.get("/admin/streams"))
                        .doesNotContain("webhook-old");
            }
        }
    }

    @Test
    void httpsNeedsATrustedCertificateForTheUrlsHost(@TempDir Path folder) throws Exception {
        Certificate trusted = Certificate.makeIn(Files.createDirectory(folder.resolve("trusted")));
        try (var secure = new Receiver("SECURE", trusted.forServer());
                var misnamed = new Receiver("MISNAMED", trusted.forServer());
                var untrusted =
                        new Receiver("UNTRUSTED", Certificate.makeIn(folder).forServer())) {
            String url = misnamed.settings().get(misnamed.setting("URL")).replace("127.0.0.1", "localhost");
            Service worker = start(
                    Map.of("JDK_JAVA_OPTIONS", String.join(" ", trusted.trustingFlags()), misnamed.setting("URL"), url),
                    secure,
                    misnamed,
                    untrusted);

            secure.await(paidOrder(), "order.paid");

            eventually()
                    .until(() -> worker.log()
                                    .lines()
                                    .filter(line -> line.contains("failed at TLS"))
                                    .count()
                            >= 2);
            assertThat(misnamed.requests()).isEmpty();
            assertThat(untrusted.requests()).isEmpty();
            assertThat(worker.log()).doesNotContain("ERROR", misnamed.token);
        }
    }

    @Test
    void aMisspeltSettingStopsTheWorker() {
        Service worker = shop.launch(Role.WEBHOOK, Map.of("ORDERFLOW_WEBHOOKS_CRM_SECERT", "whsec_hidden"));

        assertThat(worker.awaitExit()).isEqualTo(1);
        assertThat(worker.log())
                .contains("ORDERFLOW_WEBHOOKS_CRM_SECERT is not a setting")
                .doesNotContain("hidden");
    }

    /** It starts after the earlier orders have made all their events. */
    private static Service start(Map<String, String> overrides, Receiver... receivers) {
        Map<String, String> settings = new HashMap<>();
        Stream.of(receivers).forEach(receiver -> settings.putAll(receiver.settings()));
        settings.putAll(overrides);
        awaitAllPaid();
        return shop.start(Role.WEBHOOK, settings);
    }

    private static void awaitAllPaid() {
        eventually().until(() -> backlog("inventory-service") == 0 && backlog("payment-service") == 0);
    }

    private static String paidOrder() {
        return client.awaitStatus(client.place(Cart.of("tea", 1)).id(), "paid").id();
    }

    private static List<String> place(int count) {
        List<String> ids = new ArrayList<>();
        while (ids.size() < count) {
            Stream.generate(() -> client.placing(Cart.of("tea", 1)).sendAsync())
                    .limit(Math.min(ORDERS_AT_ONCE, count - ids.size()))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .forEach(
                            reply -> ids.add(reply.expect(202).json().path("id").asText()));
        }
        return ids;
    }

    private static String refund(String id) {
        return client.call("POST", "/orders/" + id + "/refunds")
                .header("Idempotency-Key", unique("refund"))
                .json(Map.of("amount", "1.00"))
                .send()
                .expect(202)
                .json()
                .path("id")
                .asText();
    }

    private static Reply retire(String group) {
        return client.call("DELETE", "/admin/groups/" + group).send();
    }

    private static long backlog(String group) {
        return client.get("/admin/streams").findParents("backlog").stream()
                .filter(report -> report.path("group").asText().equals(group))
                .mapToLong(report -> report.path("backlog").asLong())
                .sum();
    }

    private static List<JsonNode> deadLetters(String group) {
        return client.get("/admin/dead-letters")
                .path("items")
                .valueStream()
                .filter(letter -> letter.path("group").asText().equals(group))
                .toList();
    }
}
