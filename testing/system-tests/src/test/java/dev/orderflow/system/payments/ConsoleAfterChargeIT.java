package dev.orderflow.system.payments;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.stripe.Call;
import dev.orderflow.rig.stripe.Hold;
import dev.orderflow.system.console.Console;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;

/** Refunds, cancels and disputes in the console, against the Stripe stand-in. */
class ConsoleAfterChargeIT {
    @AutoClose
    private static StripeShop services;

    @AutoClose
    private static Console console;

    @BeforeAll
    static void start() {
        services = new StripeShop(ConsoleAfterChargeIT.class, Map.of());
        services.sendWebhooks();
        console = new Console();
    }

    @BeforeEach
    void signIn() {
        console.signIn(services.shop, services.shop.adminKey());
    }

    @AfterEach
    void noScriptHasFailed() {
        console.assertNoScriptFailed();
    }

    @Test
    void anItemIsRefundedOnceEvenIfTheReplyIsLost() {
        services.client.stock("ink", "5.00", 3);
        String id = open(Cart.of("ink", 3));

        console.click("Refund");
        console.type("line-0", "1");
        console.tick("restock");
        console.assertUsable();
        console.answer("Continue", "15.00 USD is left");
        console.loseNextReplyOf("/refunds");
        console.answer("Refund 5.00 USD", "Refund 5.00 USD of order " + id);
        console.awaitRefusal("not known whether this was done");
        console.answer("Refund 5.00 USD");

        console.awaitReport("The refund of 5.00 USD for order " + id);
        console.awaitText(".refunds", "succeeded");
        assertThat(console.texts(".refunds li")).hasSize(1);
        assertThat(services.stripe.ledger(id).kept()).isEqualTo(1_000);
        eventually().until(() -> services.client.product("ink").available() == 1);
    }

    @Test
    void aPendingRefundIsNotShownAsMadeUntilItIs() {
        open(services.cart().paidWith("pm_card_pendingRefund"));

        refund("7,50", "7.50 USD");

        console.awaitText(".notices", "A refund is pending");
        assertThat(console.texts(".refunds .badge")).containsExactly("pending");
        services.stripe.settle();
        console.awaitText(".refunds", "succeeded");
        console.awaitNone(".notices .notice");
    }

    @Test
    void aFailedRefundShowsOnItsOrderAndNeedsAttentionUntilItIsDealtWith() {
        String id = open(services.cart());
        refund("5", "5.00 USD");
        console.awaitText(".refunds", "succeeded");

        services.stripe.bank().failRefund(id);

        console.awaitText(".refunds", "failed");
        console.awaitText(".notices", "A refund has failed");
        console.click("nav", "Today");
        console.awaitText(".attention", "A refund of order " + id + " (19.99 USD) has failed");
        console.assertUsable();
        String item = ".attention li:has(a[href$='" + id + "'])";
        console.click(item, "Dealt with");
        console.answer("Take it off");
        console.awaitNone(item);
    }

    @Test
    void aCancelDuringTheChargeSaysThatItIsNotKnownYetAndEndsRefunded() throws InterruptedException {
        String id;
        try (Hold charge = services.stripe.hold(Call.CONFIRM_INTENT, Hold.Moment.AFTER_EFFECT)) {
            id = services.client.place(services.cart()).id();
            charge.awaitCall();
            console.go("order?id=" + id);
            console.click("Cancel order");
            console.answer("Cancel the order", "A charge may be under way. If 19.99 USD is taken, it is refunded.");
            console.awaitReport("Order " + id + " is cancelled.");
        }

        console.awaitText("dd", "Refunded in full");
        assertThat(services.stripe.ledger(id).kept()).isZero();
    }

    @Test
    void aRefundWhoseDeadLetterWasDiscardedIsResumedFromTheAudit() {
        String id = open(services.cart());
        Service worker = services.shop.service(Role.PAYMENT);
        worker.kill();
        services.client.cancel(id);
        try (Jedis redis = services.shop.redisServer().client()) {
            // What is left when the dead letter of the cancel has been discarded.
            String key = RedisKeys.order(redis, id);
            redis.hset(key, "discarded:payment-service:cancelled", "1");
            String changes = "stream:order-changes:" + key.substring(key.indexOf('{'), key.indexOf('}') + 1);
            redis.xgroupSetID(changes, "payment-service", StreamEntryID.XGROUP_LAST_ENTRY);
        }
        worker.restart();
        eventually()
                .until(() -> services.client
                        .get("/admin/audit")
                        .findValuesAsText("remedy")
                        .contains("resume-order"));

        console.click("nav", "Audit");
        console.click("Compare with Stripe too");
        console.click(".findings li:has(a[href$='" + id + "'])", "Resume");
        console.answer("Resume", id + " (19.99 USD)", "its refund. 19.99 USD is to be refunded");

        console.awaitReport("its refund");
        services.awaitPayment(id, "/status", "refunded");
    }

    @Test
    void aDisputedOrderShipsOnlyOnPurposeAndNoSamplesAreOffered() {
        console.awaitText("h1", "Today");
        console.click("Pipeline");
        console.awaitText(".api", "order-api");
        assertThat(console.texts(".samples")).isEmpty();
        String id = open(services.cart());

        services.stripe.bank().openDispute(id, "fraudulent");
        console.awaitText("dd", "19.99 USD, fraudulent: needs response");
        console.click("Ship");
        console.tick("untracked");
        console.answer("Ship", "The buyer has disputed the payment");
        console.awaitRefusal("Ship it all the same");
        console.tick("force");
        console.answer("Ship");

        console.awaitReport("is shipped, with no tracking number");
        console.click("nav", "Today");
        console.awaitText(".attention", "19.99 USD of order " + id + " is disputed");
        console.awaitText(".attention", "Answer it");
        services.stripe.bank().closeDisputeAsWon(id);
        console.awaitText(".attention", "The dispute is won");
        assertThat(console.texts(".attention").get(0)).doesNotContain("Answer it");
    }

    private static String open(Cart cart) {
        String id = services.checkOut(cart).id();
        console.go("order?id=" + id);
        console.awaitText("h1", "paid");
        return id;
    }

    private static void refund(String typed, String amount) {
        console.click("Refund");
        console.type("amount", typed);
        console.answer("Continue");
        console.answer("Refund " + amount);
        console.awaitReport("The refund of " + amount);
    }
}
