package dev.orderflow.system.guarantees;

import static dev.orderflow.system.guarantees.Checks.assertBooksBalance;
import static dev.orderflow.system.guarantees.Checks.inRedis;
import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.BearerKeys;
import dev.orderflow.launcher.Home;
import dev.orderflow.launcher.Ports;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.RedisTopology;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.system.Shops;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.server.SMTPServer;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.resps.AccessControlLogEntry;

/** Whole shops behind real logins. */
class LoginsIT {
    private static final String AWKWARD = "pa$$word${x}\\$y\\z+/=";

    @Test
    void everySecretArrivesAsItWasTyped(@TempDir Path folder) throws Exception {
        Certificate certificate = Certificate.makeIn(folder);
        List<String> smtpPasswords = new CopyOnWriteArrayList<>();
        int smtpPort = Ports.free();
        SMTPServer smtp = SMTPServer.port(smtpPort)
                .bindAddress(InetAddress.getLoopbackAddress())
                .startTlsSocketFactory(certificate.forServer())
                .requireTLS()
                .authenticationHandlerFactory(
                        new EasyAuthenticationHandlerFactory((user, password, context) -> smtpPasswords.add(password)))
                .build();
        smtp.start();
        try (Shop shop = Shops.builder(LoginsIT.class)
                .redis(RedisTopology.Kind.STANDALONE, "--requirepass", AWKWARD)
                .jvmFlags(certificate.trustingFlags())
                .set("ORDERFLOW_SHOP_KEY", "shop-key-" + AWKWARD + "," + BearerKeys.generate())
                .set("ORDERFLOW_ADMIN_KEY", "admin-key-" + AWKWARD)
                .set("QUARKUS_MAILER_PORT", "" + smtpPort)
                .set("QUARKUS_MAILER_START_TLS", "REQUIRED")
                .set("QUARKUS_MAILER_USERNAME", "shop")
                .set("QUARKUS_MAILER_PASSWORD", AWKWARD)
                .services()
                .start()) {
            shop.launch(Role.API, Map.of());
            shop.launch(Role.EMAIL, Map.of());
            shop.launch(Role.INVENTORY, loggingInAs(shop, ":" + AWKWARD));
            shop.launch(Role.PAYMENT, loggingInAs(shop, "default:" + AWKWARD.replace("/=", "%2F%3d")));
            shop.services().forEach(Service::awaitReady);
            shop.client().stock("pen", "1.00", 1);

            String id = shop.client()
                    .withKey(shop.shopKey())
                    .place(Cart.of("pen", 1))
                    .id();

            shop.client().awaitStatus(id, "paid");
            eventually().until(() -> !smtpPasswords.isEmpty());
            assertThat(smtpPasswords).containsOnly(AWKWARD);
            assertThat(shop.services())
                    .allSatisfy(service -> assertThat(service.log()).doesNotContain("$word"));
        } finally {
            smtp.stop();
        }
    }

    @Test
    void aShopNeedsNoRightBeyondTheDocumentedLine() {
        try (Shop shop = Shops.builder(LoginsIT.class).services().start()) {
            inRedis(shop, redis -> redis.aclSetUser("orderflow", documentedRules()));
            Stream.of(Role.standard())
                    .map(role -> shop.launch(role, loggingInAs(shop, "orderflow:PASSWORD")))
                    .toList()
                    .forEach(Service::awaitReady);
            ShopClient client = shop.client();
            client.call("POST", "/products")
                    .body("text/csv", "sku,name,price,currency,stock\npen,Pen,1.00,USD,9\n")
                    .send()
                    .ok();

            String shipped = placeAndWait(client);
            client.ship(shipped);
            String cancelled = placeAndWait(client);
            client.cancel(cancelled);
            client.awaitStatus(
                    client.place(Cart.of("pen", 1).paidWith(Cart.DECLINED_CARD)).id(), "declined");
            Stream.of("/orders", "/products", "/admin/streams", "/admin/dead-letters", "/admin/shop")
                    .forEach(client::get);

            shop.mailbox().awaitMail(shipped, "shipped");
            assertBooksBalance(shop);
            List<AccessControlLogEntry> denied = inRedis(shop, Jedis::aclLog);
            assertThat(denied).isEmpty();

            assertOnlyTheUserFeedNeedsChannels(shop);
        }
    }

    private static void assertOnlyTheUserFeedNeedsChannels(Shop shop) {
        inRedis(shop, redis -> redis.aclSetUser("orderflow", "resetchannels"));
        eventually().until(() -> inRedis(shop, Jedis::pubsubNumPat) == 0);

        placeAndWait(shop.client());

        assertThat(shop.client()
                        .call("GET", "/users/ida/events")
                        .send()
                        .expect(503)
                        .body())
                .contains("NOPERM", "&*");
    }

    private static String placeAndWait(ShopClient client) {
        String id = client.placing(Cart.of("pen", 1))
                .header("Prefer", "wait=10")
                .send()
                .ok()
                .as(ShopClient.Order.class)
                .id();
        return client.awaitStatus(id, "paid").id();
    }

    private static String[] documentedRules() {
        String start = "ACL SETUSER orderflow ";
        try (Stream<String> lines = Files.lines(Home.folder().resolve("docs/redis.md"))) {
            String line = lines.filter(it -> it.startsWith(start)).findFirst().orElseThrow();
            return line.substring(start.length()).split(" ", -1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, String> loggingInAs(Shop shop, String login) {
        return Map.of(
                "QUARKUS_REDIS_HOSTS",
                shop.redisServer().url().replace("://", "://" + login + "@"),
                "QUARKUS_REDIS_PASSWORD",
                "");
    }
}
