package dev.orderflow.system.guarantees;

import static dev.orderflow.system.Shops.unique;
import static dev.orderflow.system.guarantees.Checks.acceptedId;
import static dev.orderflow.system.guarantees.Checks.assertBooksBalance;
import static dev.orderflow.system.guarantees.Checks.awaitCharge;
import static dev.orderflow.system.guarantees.Checks.awaitPaid;
import static dev.orderflow.system.guarantees.Checks.counts;
import static dev.orderflow.system.guarantees.Checks.inRedis;
import static dev.orderflow.system.guarantees.Checks.mailKinds;
import static dev.orderflow.system.guarantees.Checks.place;
import static dev.orderflow.system.guarantees.Checks.slowCard;
import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Call;
import dev.orderflow.launcher.Reply;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.system.Shops;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Redis dies, freezes, refuses and fills up. No service is ever restarted. */
class RedisFaultsIT {
    @AutoClose
    private static Shop shop;

    private final ShopClient client = shop.client();
    private final RedisServer redis = shop.redisServer();
    private final String sku = unique("pen");
    private final Cart cart = Cart.of(sku, 1);

    @BeforeAll
    static void start() {
        shop = Shops.builder(RedisFaultsIT.class)
                .set("QUARKUS_REDIS_TIMEOUT", "")
                .start();
    }

    @BeforeEach
    void stock() {
        shop.services().forEach(Service::awaitReady);
        client.stock(sku, "5.00", 10_000);
    }

    @Test
    void whileRedisIsDeadServicesAreLiveButNotReadyAndTheNextOrderIsPaidOnceItIsBack() {
        client.awaitStatus(client.place(cart).id(), "paid");
        Call second = client.placing(cart).header("Idempotency-Key", sku);

        redis.kill();
        assertUnavailable(second.send());
        assertThat(client.call("GET", "/orders").send().expect(503).body())
                .contains("could not be read")
                .doesNotContain("Idempotency-Key");
        eventually().until(() -> shop.services().stream().noneMatch(Service::isReady));
        assertThat(shop.services()).allMatch(Service::isLive);
        redis.restart();

        shop.services().forEach(Service::awaitReady);
        client.awaitStatus(acceptedId(second.send()), "paid");
        assertBooksBalance(shop);
        assertThat(counts(shop, sku)).containsExactly(9_998L, 0L, 2L);
    }

    @Test
    void aPostToAFrozenRedisGets503AndItsRetryMakesOneOrder() {
        Call post = client.placing(cart).header("Idempotency-Key", sku).timeout(Duration.ofSeconds(30));
        client.place(cart);

        redis.freeze();
        try {
            assertUnavailable(post.send());
        } finally {
            redis.thaw();
        }

        String id = acceptedId(eventually().until(post::send, Reply::isOk));
        assertBooksBalance(shop);
        assertThat(counts(shop, sku)).containsExactly(9_998L, 0L, 2L);
        assertThat(mailKinds(shop, id)).containsExactly("receipt");
    }

    @Test
    void whenRedisRefusesWritesJustAfterAChargeTheBuyerPaysOnce() {
        client.stock(sku, "Pen", "5.00", "CHF", 1);
        String id = client.place(cart.paidWith(slowCard(3_000))).id();
        awaitCharge(shop, id);

        set("min-replicas-to-write", "1");
        try {
            eventually()
                    .during(Duration.ofSeconds(4))
                    .until(() -> client.order(id).status().equals("reserved"));
        } finally {
            set("min-replicas-to-write", "0");
        }

        client.awaitStatus(id, "paid");
        assertBooksBalance(shop);
        String kept = inRedis(shop, store -> store.hget(RedisKeys.BALANCE, "CHF"));
        assertThat(kept).isEqualTo("500");
    }

    @Test
    void whenMemoryIsNearlyFullIntakeAnswers503WhileTheWorkersDrain() {
        Service inventory = shop.service(Role.INVENTORY);
        inventory.freeze();
        List<String> accepted = place(shop, 50, cart);
        long used = Long.parseLong(redis.info("memory", "used_memory"));

        set("maxmemory", "" + used * 100 / 95);
        try {
            Reply refusal = eventually().until(() -> client.placing(cart).send(), reply -> !reply.isOk());
            assertUnavailable(refusal);
            assertThat(refusal.body()).contains("memory");
            inventory.thaw();
            awaitPaid(shop, accepted);
            assertBooksBalance(shop);
        } finally {
            inventory.thaw();
            set("maxmemory", "0");
        }

        eventually().until(() -> client.placing(cart).send().isOk());
    }

    private static void set(String setting, String value) {
        inRedis(shop, store -> store.configSet(setting, value));
    }

    private static void assertUnavailable(Reply reply) {
        assertThat(reply.expect(503).header("Retry-After")).containsOnlyDigits();
    }
}
