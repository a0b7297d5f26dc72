package dev.orderflow.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.FaultTarget;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.ShopBuilder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;

/** The console while the shop is damaged, and while Redis or order-api is away. */
class DamageAndOutageIT extends ConsoleTest {
    private static final String GROUPS_WITH_A_WIRE = """
            const boxes = selector => [...document.querySelectorAll(selector)].map(each => each.getBoundingClientRect());
            return boxes('.group').filter(group => boxes('.arrow').some(
              arrow => Math.abs(arrow.bottom - group.top) < 4 && arrow.left > group.left && arrow.right < group.right)).length;""";

    @Override
    ShopBuilder plan(ShopBuilder usual) {
        return usual.set("ORDERFLOW_REPAIR_EVERY", "24h");
    }

    @Test
    void aLostHoldAndAWrongCountAreNamedInAShopsWordsAndMended() {
        Cart cart = cart();
        String sku = cart.items().get(0).sku();
        String id = paid(cart);
        client.awaitSettled();
        try (Jedis redis = shop.redisServer().client()) {
            redis.hdel(RedisKeys.HOLDS, id);
            redis.hset(RedisKeys.COUNTS, sku, "8 3 2");
        }

        audit();
        console.awaitText(".findings", id + " of 9.00 EUR is paid, but the stock has no record of its 2 × " + sku);
        assertThat(console.texts(".findings a")).contains(id, sku);
        console.assertUsable();
        console.click("Trust the orders");
        console.answer("Write the records", id);
        console.awaitReport("Wrote 1 record");
        repair();

        assertThat(client.product(sku).reserved()).isZero();
    }

    @Test
    void allProblemsAreCountedAndADamagedOrderIsShownAndRemoved() {
        String id = paid(cart());
        client.awaitSettled();
        try (Jedis redis = shop.redisServer().client()) {
            redis.hdel(RedisKeys.order(redis, id), "total");
            String index = "by-status:paid:" + RedisKeys.tags(redis).get(0);
            long before = client.get("/admin/audit").path("problemCount").asLong();
            IntStream.range(0, 500).forEach(n -> redis.zadd(index, n + 1, "ghost-" + n));
            audit();
            console.awaitText(".verdict h2", (before + 500) + " problems");
            redis.zremrangeByScore(index, 0, 500);
        }

        console.go("order?id=" + id);
        console.awaitText(".fields", "ada@example.com");
        console.click("Remove it");
        console.answer("Remove it for good", id);
        console.awaitReport("has been removed");
        console.awaitText("[role=alert]", "There is no order");
        audit();
        repair();

        assertThat(client.get("/admin/ledger").toString()).doesNotContain(id);
    }

    @Test
    void groupsInASecondRowHaveWiresAndThoseThatNothingReadsForAreRetired() {
        List<String> added = List.of("loyalty", "reports");
        try (Jedis redis = shop.redisServer().client()) {
            for (String group : added) {
                redis.hset("orderflow:store", "group:" + group, "0 orders");
                RedisKeys.tags(redis)
                        .forEach(tag -> redis.xgroupCreate(
                                "stream:orders:" + tag, group, StreamEntryID.XGROUP_LAST_ENTRY, false));
            }
        }

        console.awaitText(".groups", "reports");
        console.until(
                "a wire to each group", () -> console.script(GROUPS_WITH_A_WIRE).equals(5L));
        console.until(
                "the API to know the groups",
                () -> client.get("/admin/audit").toString().contains("reports"));
        audit();
        for (String group : added) {
            console.awaitText(".findings li:first-child", group);
            console.click("Retire");
            console.answer("Retire it", group);
            console.awaitReport(group + " is retired");
        }

        assertThat(client.get("/admin/streams").toString()).doesNotContain(added);
        console.until(
                "the books to balance",
                () -> client.get("/admin/audit").path("ok").asBoolean());
    }

    @Test
    void everyPageSaysWhenItIsOldAndComesBackByItself() {
        String id = paid(cart());
        List<String> pages = List.of(
                "today",
                "orders",
                "order?id=" + id,
                "packing",
                "slips?ids=" + id,
                "products",
                "pipeline",
                "entries",
                "pending",
                "retries",
                "dead-letters",
                "data",
                "audit");
        String home = console.driver.getWindowHandle();
        console.go("data");
        List<String> windows = pages.stream().map(this::openInAWindow).toList();
        inEach(
                windows,
                () -> console.until(
                        "its first read", () -> !console.texts("#state .badge").isEmpty()));

        for (FaultTarget away : List.of(shop.redisServer(), shop.service(Role.API))) {
            away.kill();
            inEach(windows, () -> {
                console.awaitText("#outage", "may be out of date");
                console.awaitText("#state", "Offline");
            });
            console.click("Run the audit");
            away.restart();
            inEach(
                    windows,
                    () -> console.until(
                            "a live page with no warning",
                            () -> console.texts("#state").get(0).contains("Live")
                                    && !console.texts("main")
                                            .get(0)
                                            .matches("(?s).*(out of date|could not be read).*")));
            console.awaitText(".verdict", "Checked");
        }

        client.ship(id);
        console.driver.switchTo().window(windows.get(pages.indexOf("order?id=" + id)));
        console.awaitText("h1", "shipped");
        inEach(windows, console.driver::close);
        console.driver.switchTo().window(home);
    }

    @Test
    void aFrozenApiIsNoticedAndNothingOutlastsSigningOut() {
        console.awaitText(".figures", "Orders a second");
        Service api = shop.service(Role.API);
        api.freeze();
        try {
            console.awaitText("#outage", "order-api does not answer. What you see was read at");
            assertThat(console.texts(".stale .figures")).hasSize(1);
            console.assertUsable();

            console.click("Sign out");
            console.search("key", "a-wrong-key");
            console.awaitText("h1", "Signing in");
            assertThat(console.texts(".figures, nav")).isEmpty();
        } finally {
            api.thaw();
        }
        console.awaitText("[role=alert]", "That key is not known here");
    }

    private void audit() {
        console.click("nav", "Audit");
        console.click("Run the audit");
    }

    private void repair() {
        console.click("Repair");
        console.answer("Repair");
        console.awaitReport("Repaired");
        console.awaitText(".verdict", "The books balance");
    }

    /** In a window and not a tab, as a hidden tab reads nothing. It inherits the key, and shares its opener's process. */
    private String openInAWindow(String page) {
        Set<String> before = console.driver.getWindowHandles();
        console.script("open(arguments[0], '_blank', 'popup')", "#/" + page);
        console.until("its window", () -> console.driver.getWindowHandles().size() > before.size());
        Set<String> opened = new HashSet<>(console.driver.getWindowHandles());
        opened.removeAll(before);
        return opened.iterator().next();
    }

    private void inEach(List<String> windows, Runnable step) {
        for (String window : windows) {
            console.driver.switchTo().window(window);
            step.run();
        }
    }
}
