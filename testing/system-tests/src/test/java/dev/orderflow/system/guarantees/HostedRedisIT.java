package dev.orderflow.system.guarantees;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.BearerKeys;
import dev.orderflow.launcher.Ports;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.RedisTopology;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.system.Shops;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A shop on a Redis as hosts run it: with TLS, a password and no CONFIG. */
class HostedRedisIT {
    private static final String PASSWORD = BearerKeys.generate();
    private static final int TLS_PORT = Ports.free();

    @AutoClose
    private static Shop shop;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        Certificate certificate = Certificate.makeIn(folder);
        shop = Shops.builder(HostedRedisIT.class)
                .redis(
                        RedisTopology.Kind.STANDALONE,
                        "--requirepass",
                        PASSWORD,
                        "--rename-command",
                        "CONFIG",
                        "",
                        "--tls-port",
                        "" + TLS_PORT,
                        "--tls-cert-file",
                        certificate.file().toString(),
                        "--tls-key-file",
                        certificate.keyFile().toString(),
                        "--tls-auth-clients",
                        "no")
                .set("QUARKUS_REDIS_HOSTS", "rediss://127.0.0.1:" + TLS_PORT)
                .set("QUARKUS_REDIS_TLS_TRUST_CERTIFICATE_PEM", "true")
                .set(
                        "QUARKUS_REDIS_TLS_TRUST_CERTIFICATE_PEM_CERTS",
                        certificate.file().toString())
                .set("ORDERFLOW_RETRY_MAX_AGE", "1s")
                .start();
        shop.client().stock("pen", "1.00", 100);
    }

    @Test
    void anOrderIsPaidOverTlsWithAPassword() {
        String id = shop.client().place(Cart.of("pen", 1)).id();

        assertThat(shop.mailbox().awaitMail(id, "receipt").text()).contains("1.00 USD");
    }

    @Test
    void aCertificateForAnotherNameIsNotTrusted() {
        Service worker = shop.launch(
                Role.INVENTORY, Map.of("QUARKUS_REDIS_HOSTS", "rediss://:" + PASSWORD + "@localhost:" + TLS_PORT));

        eventually().until(() -> worker.log().contains("Could not use the store"));

        assertThat(worker.isReady()).isFalse();
        assertThat(worker.log() + worker.management("/q/health").body())
                .contains("SSL certificate", "QUARKUS_REDIS_HOSTS")
                .doesNotContain(PASSWORD);
        worker.kill();
    }

    @Test
    void aPlainConnectionToTheTlsPortIsExplained() {
        Service worker = shop.launch(Role.INVENTORY, Map.of("QUARKUS_REDIS_HOSTS", "redis://127.0.0.1:" + TLS_PORT));

        eventually().until(() -> worker.log().contains("Could not use the store"));

        assertThat(worker.log()).contains("write rediss:// in QUARKUS_REDIS_HOSTS");
        worker.kill();
    }

    @Test
    void eachServiceSaysOnceThatTheSettingsAreHidden() {
        List<Service> services = Stream.of(Role.standard()).map(shop::service).toList();

        // After a restart of Redis every service checks the settings again.
        shop.redisServer().kill();
        eventually().until(() -> services.stream().noneMatch(Service::isReady));
        shop.redisServer().restart();
        services.forEach(Service::awaitReady);

        assertThat(services).allSatisfy(service -> assertThat(service.log()).containsOnlyOnce("hides its settings"));
    }

    @Test
    void logsAndMetricsHoldNoKeyCardNumberOrPersonalData() {
        String user = "user-grace-hopper";
        String card = "4242424242424242";
        String wrongKey = BearerKeys.generate();
        ShopClient client = shop.client().withKey(shop.shopKey());
        Cart cart = Cart.of("pen", 1).by(user, "grace@example.com");
        shop.mailbox().refuse("nobody@example.com");

        client.placing(cart.paidWith(card)).send().expect(400);
        client.withKey(wrongKey).placing(cart).send().expect(401);
        client.call("POST", "/orders")
                .json("{\"email\":\"grace@example.com\" \"" + card)
                .send()
                .expect(400);
        client.call("POST", "/orders")
                .json(Map.of(
                        "userId",
                        user,
                        "email",
                        cart.email(),
                        "paymentMethod",
                        "pm_card_failing",
                        "items",
                        cart.items(),
                        "shippingAddress",
                        Map.of("line1", "7 Arlington Row")))
                .send()
                .expect(202);
        client.place(cart.paidWith(Cart.DECLINED_CARD));
        client.place(cart.by(user, "nobody@example.com"));
        client.get("/orders?userId=" + user);
        eventually().until(() -> shop.service(Role.PAYMENT).log().contains("is now a dead letter"));
        shop.client().awaitSettled();

        assertThat(Stream.of(Role.standard()).map(shop::service))
                .allSatisfy(service -> assertThat(service.log() + service.metrics())
                        .contains("orderflow_")
                        .doesNotContain(
                                shop.shopKey(),
                                shop.adminKey(),
                                wrongKey,
                                PASSWORD,
                                card,
                                user,
                                "grace@",
                                "nobody@",
                                "Arlington"));
    }
}
