package dev.orderflow.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.orderflow.launcher.Call;
import dev.orderflow.launcher.Ports;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.Mailbox;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.rig.stripe.StripeStandIn;
import dev.orderflow.system.console.Console;
import dev.orderflow.system.webhooks.Receiver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

class UpIT {
    private final int port = Ports.free();

    @AutoClose
    private final Receiver receiver = new Receiver("CRM");

    @TempDir
    Path data;

    @Test
    void takesThePrintedOrderAndHasItAfterEveryKindOfEnd() throws IOException {
        String id;
        ShopClient shop;
        String redisPort = String.valueOf(Ports.free());
        Files.writeString(data.resolve("redis.port"), redisPort);
        try (Launch up = up(Map.of()).awaitUp()) {
            shop = client(up);
            JsonNode order = new ObjectMapper().readTree(up.pasteCurl());
            id = order.path("id").asText();
            shop.awaitStatus(id, "paid");
            Path mail = Path.of(up.printed("Mail +(\\S+)"));
            Wait.until(
                    "the receipt",
                    () -> Files.exists(mail)
                            && String.join(" ", mail.toFile().list()).contains(id + ".receipt.eml"));
            assertThat(Files.getPosixFilePermissions(data.resolve("admin.key")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            assertThat(up.output()).doesNotContain("webhook-worker");
            assertRedisIsPrivate(up);
            assertRunsWithoutTheRig(up);

            try (Launch second =
                    Launch.of(UpIT.class, Map.of(), "up", "--port", "" + Ports.free(), "--data", data.toString())) {
                assertRefused(second, "Another ./orderflow up is using " + data);
            }

            kill(up.printed("payment-worker +pid (\\d+)"));
            kill(up.printed("redis-cli .*pid (\\d+)"));
            up.awaitOutput("payment-worker ended with code 137");
            Wait.until(
                    "Redis to be back",
                    () -> shop.call("GET", "/products/laptop").send().isOk());
            Wait.until(
                    "intake to be back",
                    () -> shop.placing(Cart.of("laptop", 1))
                            .header("Idempotency-Key", "second")
                            .send()
                            .isOk());
            Wait.until("the second sale", () -> shop.product("laptop").sold() == 2);

            List<ProcessHandle> processes = up.descendants();
            up.process().close();
            assertAllEnd(processes);
        }

        try (Launch again = up(Map.of()).awaitUp()) {
            assertThat(again.printed("redis-cli -p (\\d+)")).isEqualTo(redisPort);
            assertThat(shop.order(id).status()).isEqualTo("paid");
            assertThat(shop.product("laptop").stock()).isEqualTo(98);

            List<ProcessHandle> processes = again.descendants();
            again.process().terminate();
            again.awaitExit(Wait.PATIENCE);
            assertThat(again.output()).endsWith("Stopped.\n");
            assertAllEnd(processes);
        }
    }

    @Test
    void itsLinkOpensTheConsoleWhereAKilledWorkersEntryIsSeenToBeTakenOver() {
        String key = "a+key/with=signs%20and&more+letters==";
        try (Launch up = up(Map.of("ORDERFLOW_ADMIN_KEY", key, "ORDERFLOW_CLAIM_IDLE", "20s"))
                        .awaitUp();
                var console = new Console()) {
            var shop = new ShopClient(URI.create("http://127.0.0.1:" + port), key);
            shop.place(Cart.of("laptop", 1).paidWith("pm_card_slow_100000"));
            console.open(up.printed("Console +(\\S+)"));
            console.awaitText(".consumer", "holds 1");
            console.go("pending?group=payment-service&stream=inventory-results");
            console.awaitText("td", "payment-worker");

            kill(up.printed("payment-worker +pid (\\d+)"));

            console.awaitText("td", "payment-worker (silent)");
            console.awaitText("td", "payment-worker-2");
        }
    }

    @Test
    void givesAWaitingOrderAPaymentPageTheOwnersWindowAndItsWebhooks() {
        var settings = new HashMap<>(receiver.settings());
        settings.put("ORDERFLOW_PAYMENT_WINDOW", "2h");
        try (Launch up = up(settings).awaitUp()) {
            ShopClient shop = client(up);
            Cart cart = Cart.of("laptop", 1).paidWith(null).returningTo(up.printed("\"returnUrl\":\"(\\S+)\""));
            ShopClient.Order order = shop.awaitStatus(shop.place(cart).id(), "awaiting-payment");
            assertThat(Instant.parse(order.payment().expiresAt()))
                    .isAfter(Instant.now().plus(Duration.ofHours(1)));

            new Call(URI.create(order.payment().actionUrl() + "/approve"), "POST")
                    .send()
                    .expect(303);

            shop.awaitStatus(order.id(), "paid");
            receiver.await(order.id(), "order.paid");
            up.process().stop(Wait.PATIENCE);
        }
    }

    @Test
    void usesTheOwnersRedisGatewayAndMailServerAndStocksNoSamples(@TempDir Path mail) throws IOException {
        try (var redis = RedisServer.start();
                var stripe = StripeStandIn.start();
                var mailbox = new Mailbox(mail)) {
            var settings = new HashMap<>(stripe.workerSettings());
            settings.putAll(mailbox.environment());
            settings.put("QUARKUS_REDIS_HOSTS", redis.url());
            try (Launch up = up(settings).awaitUp()) {
                String adminKey = Files.readString(data.resolve("admin.key")).strip();
                String shopKey = Files.readString(data.resolve("shop.key")).strip();
                var shop = new ShopClient(URI.create("http://127.0.0.1:" + port), adminKey);
                assertThat(shop.get("/products").path("items")).isEmpty();

                shop.stock("first", "9.99", 1);
                String id =
                        new ObjectMapper().readTree(up.pasteCurl()).path("id").asText();

                mailbox.awaitMail(id, "receipt");
                assertThat(stripe.ledger(id).kept()).isEqualTo(999);
                assertThat(data.resolve("redis")).doesNotExist();
                assertThat(up.output()).doesNotContain(stripe.apiKey(), adminKey, shopKey);
                assertRefused(
                        Launch.of(UpIT.class, Map.of(), "backup", "--data", data.toString()),
                        "keeps its orders in the Redis of QUARKUS_REDIS_HOSTS");
            }
        }
    }

    @Test
    void saysInOneLineThatThePortIsBusy() throws IOException {
        try (var taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
                Launch up = up(Map.of())) {
            assertRefused(up, "Port " + taken.getLocalPort() + " is in use");
        }
    }

    @Test
    void doesNotStartAfterARestoreThatWasKilled() throws IOException {
        Files.createDirectories(data.resolve(".restoring"));
        try (Launch up = up(Map.of())) {
            assertRefused(up, "A restore was cut off");
        }
    }

    @Test
    void saysInOneLineThatJavaIsMissing() {
        try (Launch up = up(Map.of("JAVA_HOME", data.toString()))) {
            assertRefused(up, "needs a JDK 17 or newer");
        }
    }

    private static void assertRunsWithoutTheRig(Launch up) throws IOException {
        String[] arguments = ProcessHandle.of(up.process().pid())
                .orElseThrow()
                .info()
                .arguments()
                .orElseThrow();
        try (var jar = new JarFile(arguments[List.of(arguments).indexOf("-jar") + 1])) {
            assertThat(jar.getManifest().getMainAttributes().getValue("Class-Path"))
                    .doesNotContain("lib/rig-", "lib/testkit-");
        }
    }

    private void assertRedisIsPrivate(Launch up) throws IOException {
        try (var stranger = new Jedis("127.0.0.1", Integer.parseInt(up.printed("redis-cli -p (\\d+)")))) {
            assertThatThrownBy(stranger::dbSize).hasMessageContaining("NOAUTH");
        }
        Path file = data.resolve("redis.password");
        String password = Files.readString(file).strip();
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(up.output()).doesNotContain(password);
        assertThat(up.descendants())
                .noneMatch(process -> process.info().commandLine().orElse("").contains(password));

        String recipe = up.printed("(export REDIS_URL=.*)") + "; echo $REDIS_URL $REDISCLI_AUTH";
        byte[] pasted =
                new ProcessBuilder("sh", "-c", recipe).start().getInputStream().readAllBytes();
        String[] urlAndPassword = new String(pasted, UTF_8).strip().split(" ", -1);
        try (var owner = new Jedis(URI.create(urlAndPassword[0]))) {
            owner.auth(urlAndPassword[1]);
            assertThat(owner.dbSize()).isPositive();
        }
    }

    private Launch up(Map<String, String> settings) {
        return Launch.of(UpIT.class, settings, "up", "--port", String.valueOf(port), "--data", data.toString());
    }

    private static ShopClient client(Launch up) {
        return new ShopClient(URI.create(up.printed("(http://127.0.0.1:\\d+)/#key=")), up.printed("/#key=(\\S+)"));
    }

    private static void kill(String pid) {
        ProcessHandle.of(Long.parseLong(pid)).orElseThrow().destroyForcibly();
    }

    private static void assertRefused(Launch up, String reason) {
        assertThat(up.awaitExit(Wait.PATIENCE)).isEqualTo(1);
        assertThat(up.output()).hasLineCount(1).contains(reason);
    }

    /** An orphan that nobody reaps still counts as alive, but has no program any more. */
    private static void assertAllEnd(List<ProcessHandle> processes) {
        assertThat(processes).hasSizeGreaterThanOrEqualTo(5);
        Wait.until(
                "every process to end",
                () -> processes.stream()
                        .noneMatch(process ->
                                process.isAlive() && process.info().command().isPresent()));
    }
}
