package dev.orderflow.system.payments;

import static dev.orderflow.system.payments.StripeShop.RETURN_URL;
import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orderflow.launcher.Call;
import dev.orderflow.launcher.Reply;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.rig.ShopClient.Order;
import dev.orderflow.rig.stripe.StripeStandIn;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** Each way in which the shop can learn what a buyer did: a webhook, the return page, and the end of the window. */
class BuyerPaymentIT {
    private static final String NO_ORDER = "00000000000000000000";

    @AutoClose
    private static final StripeShop services =
            new StripeShop(BuyerPaymentIT.class, Map.of("ORDERFLOW_STRIPE_POLL_EVERY", "1h"));

    private final StripeStandIn stripe = services.stripe;
    private final ShopClient client = services.client;
    private final Cart challenged =
            services.cart().paidWith(Cart.CHALLENGED_CARD).returningTo(RETURN_URL);
    private final Cart hosted = services.cart().paidWith(null).returningTo(RETURN_URL);

    @AfterEach
    void theBooksBalance() {
        stripe.webhooks().stop();
        client.awaitSettled();
        assertThat(client.auditWithProvider().problems()).isEmpty();
    }

    @Test
    void aWebhookBringsTheReceiptAndNoSecretReachesAStreamOrALog() {
        services.sendWebhooks();
        Order order = services.checkOut(challenged);
        String url = order.payment().actionUrl();
        assertThat(order.status()).isEqualTo("awaiting-payment");
        assertThat(url).contains("_secret_");
        assertThat(Instant.parse(order.payment().expiresAt()))
                .isCloseTo(Instant.now().plus(Duration.ofMinutes(30)), within(Duration.ofMinutes(2)));

        stripe.buyer().passChallenge(url);

        services.shop.mailbox().awaitMail(order.id(), "receipt");
        assertThat(client.order(order.id()).payment().actionUrl()).isNull();
        try (Jedis redis = services.shop.redisServer().client()) {
            assertThat(redis.keys("stream:*").stream()
                            .map(key -> redis.xrange(key, "-", "+"))
                            .toList()
                            .toString())
                    .contains("PaymentRequested", "BuyerActed")
                    .doesNotContain("_secret_", "whsec_", RETURN_URL);
            assertThat(redis.hvals(RedisKeys.order(redis, order.id())).toString())
                    .doesNotContain("_secret_");
        }
        assertThat(services.shop.services())
                .extracting(Service::log)
                .noneMatch(log -> log.matches("(?s).*(_secret_|whsec_).*"));
    }

    @Test
    void theReturnPageLearnsTheOutcomeWithNoWebhook() {
        Order order = services.checkOut(hosted);
        stripe.buyer().pay(order.payment().actionUrl());
        assertThat(client.order(order.id()).status()).isEqualTo("awaiting-payment");

        Reply reply = client.call("GET", "/orders/" + order.id())
                .header("Prefer", "wait=60")
                .send();

        assertThat(reply.ok().as(Order.class).status()).isEqualTo("paid");
    }

    @Test
    void withNoNewsAtAllEachOrderEndsRightlyWithItsWindow() {
        Service worker = services.shop.service(Role.PAYMENT);
        worker.set("ORDERFLOW_PAYMENT_WINDOW", "5s").restart();
        List<Order> orders = Stream.of(
                        challenged, hosted, services.cart().paidWith(null).returningTo(RETURN_URL))
                .map(services::checkOut)
                .toList();
        worker.kill();
        boolean paid = stripe.buyer().pay(orders.get(2).payment().actionUrl());
        worker.set("ORDERFLOW_PAYMENT_WINDOW", "").launch();

        client.awaitStatus(orders.get(2).id(), paid ? "paid" : "expired");
        for (Order abandoned : orders.subList(0, 2)) {
            assertThat(services.shop
                            .mailbox()
                            .awaitMail(abandoned.id(), "expired")
                            .text())
                    .contains("not been charged");
            eventually()
                    .until(() -> client.product(abandoned.items().get(0).sku()).available() == 1);
        }
    }

    @Test
    void aWaitingOrderThatHasLostItsTimerIsDrivenOnOnceItIsOverdue() {
        String id = services.checkOut(hosted).id();
        client.awaitSettled();
        try (Jedis redis = services.shop.redisServer().client()) {
            redis.keys("scheduled:*").forEach(redis::del);
            redis.hset(
                    RedisKeys.order(redis, id),
                    "expiresAt",
                    Instant.now().minusSeconds(90).toString());
        }

        client.call("POST", "/admin/repair").send().ok();

        client.awaitStatus(id, "expired");
    }

    @Test
    void aBadEventIsRefusedAndAddsNothing() {
        String event = event("payment_intent.succeeded", "{\"metadata\":{\"order_id\":\"" + NO_ORDER + "\"}}");
        String now = "t=" + Instant.now().getEpochSecond();
        String stale = stripe.webhooks().signature(event, Instant.now().minusSeconds(400));

        assertThat(List.of(now + ",v1=00", now, "t=x,v1=00", "t", "v1", "nonsense", stale))
                .allSatisfy(signature -> assertThat(post(event)
                                .header("Stripe-Signature", signature)
                                .send()
                                .expect(400)
                                .body())
                        .contains("Stripe-Signature"));
        post(event).send().expect(400);
        assertThat(List.of(
                        "{",
                        "[]",
                        "null",
                        "{\"type\":1}",
                        "{\"type\":\"refund.created\",\"data\":[]}",
                        "[".repeat(5_000)))
                .allSatisfy(body -> assertThat(signed(body).expect(400).body()).contains("no event"));
        signed(event + " ".repeat(256 * 1024)).expect(413);

        assertThat(client.get("/admin/streams/payment-hints/entries?limit=500").toString())
                .doesNotContain(NO_ORDER);
    }

    @Test
    void eventsOfPaymentsThatAreNotOursAreIgnored() {
        services.sendWebhooks();
        String foreign = stripe.dashboard().takePayment(500, "usd", Map.of("order_id", "1042"));
        stripe.dashboard().refund(foreign, 100);
        signed(event("invoice.paid", "{}")).expect(200);
        signed(event("refund.created", "{\"payment_intent\":\"pi_of_another_account\"}"))
                .expect(200);

        eventually().until(stripe.webhooks()::isIdle);

        assertThat(client.awaitSettled().problems()).isEmpty();
    }

    @Test
    void theSandboxsPageDoesNotExist() {
        String page = "/sandbox/pay/" + services.checkOut(hosted).id();

        client.call("GET", page).send().expect(404);
        client.call("POST", page + "/approve").send().expect(404);
    }

    private static String event(String type, String object) {
        return "{\"type\":\"" + type + "\",\"data\":{\"object\":" + object + "}}";
    }

    private Call post(String body) {
        return new Call(URI.create(client.url() + "/webhooks/stripe"), "POST").json(body);
    }

    private Reply signed(String body) {
        return post(body)
                .header("Stripe-Signature", stripe.webhooks().signature(body, Instant.now()))
                .send();
    }
}
