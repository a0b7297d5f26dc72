package dev.orderflow.system.guarantees;

import static dev.orderflow.system.guarantees.Checks.acceptedId;
import static dev.orderflow.system.guarantees.Checks.assertBooksBalance;
import static dev.orderflow.system.guarantees.Checks.awaitCharge;
import static dev.orderflow.system.guarantees.Checks.counts;
import static dev.orderflow.system.guarantees.Checks.inRedis;
import static dev.orderflow.system.guarantees.Checks.mailKinds;
import static dev.orderflow.system.guarantees.Checks.slowCard;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Call;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.system.Launch;
import dev.orderflow.system.Shops;
import dev.orderflow.system.webhooks.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** ./orderflow backup and restore. The launcher's BackupTest has the refusals, and UpgradeIT the shop of {@code up}. */
class BackupIT {
    @AutoClose
    private final Receiver receiver = new Receiver("CRM");

    @TempDir
    Path folder;

    @Test
    void aRestoredShopHasItsOrdersAndFinishesThoseThatWereOnTheirWay() throws IOException {
        // The restore's audit runs no worker, and must not count the webhook's unread group as a problem.
        try (Shop shop = Shops.builder(BackupIT.class)
                .set(receiver.settings())
                .services(Role.values())
                .start()) {
            // The shop's Redis has its files in redis/, as in a data folder.
            Path data = shop.folder();
            ShopClient client = shop.client();
            client.stock("pen", "1.00", 10);
            Call first = client.placing(Cart.of("pen", 1)).header("Idempotency-Key", "first");
            String paid = acceptedId(first.send());
            client.awaitSettled();
            String onItsWay =
                    client.place(Cart.of("pen", 2).paidWith(slowCard(1_500))).id();
            awaitCharge(shop, onItsWay);
            shop.service(Role.PAYMENT).kill();

            Path backup = backUpTwiceAtOnce(data);
            String tooLate = client.place(Cart.of("pen", 4)).id();
            shop.services().forEach(Service::kill);
            shop.redisServer().kill();

            assertThat(orderflow("restore", backup, data).expectExit(0)).contains("Orders: 2.", "no problems");
            assertTheAuditHasChangedNothing(backup, data);
            try (var kept = RedisServer.start(only(data, "before-restore-*").resolve("redis"));
                    Jedis redis = kept.client()) {
                assertThat(redis.keys("*" + tooLate + "*")).isNotEmpty();
            }

            shop.redisServer().restart();
            shop.services().forEach(Service::launch);
            shop.services().forEach(Service::awaitReady);
            assertBooksBalance(shop);
            assertThat(List.of(paid, onItsWay))
                    .allSatisfy(id -> assertThat(mailKinds(shop, id)).containsExactly("receipt"));
            assertThat(acceptedId(first.send())).isEqualTo(paid);
            assertThat(client.call("GET", "/orders/" + tooLate).send().status()).isEqualTo(404);
            assertThat(counts(shop, "pen")).containsExactly(7L, 0L, 3L);

            assertANewMachineGetsTheKeysAndHearsOfAProblem(shop, paid);
        }
    }

    private Path backUpTwiceAtOnce(Path data) throws IOException {
        Path backups = folder.resolve("backups");
        Launch named = orderflow("backup", backups.resolve("named.zip"), data);
        assertThat(orderflow("backup", backups, data).expectExit(0)).isEmpty();
        assertThat(named.expectExit(0)).isEmpty();

        Path backup = only(backups, "orderflow-2*Z-*.zip");
        assertThat(backups.toFile().list())
                .containsExactlyInAnyOrder("named.zip", backup.getFileName().toString(), ".orderflow-lock");
        assertThat(Stream.of(backup, backups.resolve("named.zip")))
                .allSatisfy(file -> assertThat(Files.getPosixFilePermissions(file))
                        .isEqualTo(PosixFilePermissions.fromString("rw-------")));
        return backup;
    }

    private static void assertTheAuditHasChangedNothing(Path backup, Path data) throws IOException {
        try (var zip = new ZipFile(backup.toFile())) {
            assertThat(only(data.resolve("redis/appendonlydir"), "*.{rdb,aof}"))
                    .hasBinaryContent(
                            zip.getInputStream(zip.getEntry("dump.rdb")).readAllBytes());
        }
    }

    private void assertANewMachineGetsTheKeysAndHearsOfAProblem(Shop shop, String paid) throws IOException {
        inRedis(shop, redis -> redis.hdel(RedisKeys.LEDGER, paid));
        Files.writeString(shop.folder().resolve("shop.key"), "saved-shop-key\n");
        Files.writeString(shop.folder().resolve("admin.key"), "leaked-admin-key\n");
        Files.writeString(shop.folder().resolve("gateway"), "stripe\n");
        Path backup = folder.resolve("problem.zip");
        orderflow("backup", backup, shop.folder()).expectExit(0);
        Path data = Files.createDirectory(folder.resolve("new"));
        Files.writeString(data.resolve("admin.key"), "new-admin-key\n");

        assertThat(orderflow("restore", backup, data).expectExit(3))
                .contains("The audit found problems", paid, "keeps its own admin.key");
        assertThat(data.resolve("shop.key")).hasContent("saved-shop-key");
        assertThat(data.resolve("admin.key")).hasContent("new-admin-key");
        assertThat(data.resolve("gateway")).hasContent("stripe");
        assertThat(data.resolve("redis/appendonlydir/appendonly.aof.manifest")).exists();
    }

    private static Launch orderflow(String command, Path file, Path data) {
        return Launch.of(BackupIT.class, Map.of(), command, file.toString(), "--data", data.toString());
    }

    private static Path only(Path folder, String glob) throws IOException {
        var found = new ArrayList<Path>();
        try (var files = Files.newDirectoryStream(folder, glob)) {
            files.forEach(found::add);
        }
        assertThat(found).hasSize(1);
        return found.get(0);
    }
}
