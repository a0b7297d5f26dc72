package dev.orderflow.system.upgrade;

import static dev.orderflow.system.upgrade.MigrationIT.assertHasEveryOldField;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.Ports;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.system.DocPage;
import dev.orderflow.system.Launch;
import dev.orderflow.system.Shops;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/upgrading.md from the archive of the first release to this one, and back. */
class UpgradeIT {
    private static final DocPage PAGE = new DocPage("upgrading.md");

    private final List<String> upgrade = PAGE.commandsUnder("## Upgrade");
    private final List<String> goBack = PAGE.commandsUnder("## Go back");
    private final Map<String, String> variables = new HashMap<>();
    private final int port = Ports.free();

    @TempDir
    Path folder;

    private ShopClient shop;
    private JsonNode finished;
    private String repeated;
    private String onItsWay;
    private int finishedTheLast;

    @Test
    void keepsEveryOrderOnTheWayUpAndHasThemAgainOnTheWayBack() throws IOException {
        assertThat(upgrade).hasSize(3);
        assertThat(goBack).hasSize(2);
        variables.put("FIRST", Archives.first().toString());
        variables.put("ZIP", Archives.current().toString());
        variables.put("DATA", folder.resolve("data").toString());
        variables.put(
                "OLD", run("unzip -q \"$FIRST\" && echo \"$PWD\"/orderflow-*").strip());

        try (Launch old = up(goBack.get(1))) {
            shop = new ShopClient(URI.create("http://127.0.0.1:" + port), old.printed("/#key=(\\S+)"));
            takeOrders();
            leaveOneOrderUnfinishedAndStop(old);
        }

        variables.put("NEW", run(upgrade.get(0) + "; echo \"$NEW\"").strip());
        assertThat(run(upgrade.get(1))).isEmpty();
        String afterUpgrade;
        try (Launch upgraded = up(upgrade.get(2))) {
            assertHasTheOldOrdersAndFinishesTheLast();
            afterUpgrade =
                    shop.awaitStatus(shop.place(Cart.of("tea", 5)).id(), "paid").id();
            assertThat(shop.awaitSettled().problems()).isEmpty();

            assertThat(shell(goBack.get(0)).expectExit(1)).contains("Another ./orderflow up is using");
            upgraded.process().stop(Wait.PATIENCE);
        }

        assertThat(run(goBack.get(0))).contains("Orders: 6.", "no problems", "is kept in");
        try (Launch old = up(goBack.get(1))) {
            assertHasTheOldOrdersAndFinishesTheLast();
            shop.call("GET", "/orders/" + afterUpgrade).send().expect(404);
            old.process().stop(Wait.PATIENCE);
        }
    }

    private void takeOrders() {
        shop.stock("tea", "Green tea", "12.50", "EUR", 100);
        repeated = placeRepeatedly();
        shop.ship(paid());
        shop.cancel(paid());
        shop.place(Cart.of("tea", 1).paidWith(Cart.DECLINED_CARD));
        shop.place(Cart.of("tea", 1_000));
        assertThat(shop.awaitSettled().problems()).isEmpty();
        finished = shop.get("/orders").path("items");
        assertThat(finished.findValuesAsText("status"))
                .contains("paid", "shipped", "cancelled", "declined", "out-of-stock");
    }

    private void leaveOneOrderUnfinishedAndStop(Launch old) {
        String worker = old.printed("payment-worker +pid (\\d+)");
        run("kill -STOP " + worker);
        onItsWay =
                shop.awaitStatus(shop.place(Cart.of("tea", 2)).id(), "reserved").id();

        // The launcher starts nothing again once it is stopping, so the frozen worker can be ended then.
        ProcessHandle api = ProcessHandle.of(Long.parseLong(old.printed("order-api +pid (\\d+)")))
                .orElseThrow();
        old.process().terminate();
        Wait.until("order-api to end", () -> !api.isAlive());
        ProcessHandle.of(Long.parseLong(worker)).ifPresent(ProcessHandle::destroyForcibly);
        old.awaitExit(Wait.PATIENCE);
    }

    private void assertHasTheOldOrdersAndFinishesTheLast() throws IOException {
        finished.forEach(order ->
                assertHasEveryOldField(shop.get("/orders/" + order.path("id").asText()), order));
        assertThat(placeRepeatedly()).isEqualTo(repeated);
        shop.awaitStatus(onItsWay, "paid");
        assertThat(shop.awaitSettled().problems()).isEmpty();
        assertThat(shop.product("tea"))
                .isEqualTo(new ShopClient.Product("tea", "Green tea", "12.50", "EUR", 96, 0, 96, 4));
        assertThat(receipts(repeated)).isOne();
        assertThat(receipts(onItsWay))
                .as("one more from each start that finishes it")
                .isEqualTo(++finishedTheLast);
    }

    private long receipts(String id) throws IOException {
        try (Stream<Path> mails = Files.list(folder.resolve("data/mail"))) {
            return mails.filter(mail -> mail.toString().endsWith(id + ".receipt.eml"))
                    .count();
        }
    }

    private String placeRepeatedly() {
        return shop.placing(Cart.of("tea", 1))
                .header("Idempotency-Key", "repeated")
                .send()
                .ok()
                .json()
                .path("id")
                .asText();
    }

    private String paid() {
        return shop.awaitStatus(shop.place(Cart.of("tea", 1)).id(), "paid").id();
    }

    private Launch up(String command) {
        return shell("exec " + command + " --port " + port).awaitUp();
    }

    private String run(String command) {
        return shell(command).expectExit(0);
    }

    private Launch shell(String command) {
        return Launch.of(
                Path.of("sh"),
                Shops.logFolder(UpgradeIT.class),
                variables,
                "-ec",
                "cd \"$0\"; " + command,
                folder.toString());
    }
}
