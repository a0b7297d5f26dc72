package dev.orderflow.system.languages;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Child;
import dev.orderflow.launcher.Home;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.rig.Shop;
import dev.orderflow.system.Shops;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.XAddParams;
import redis.clients.jedis.params.XClaimParams;
import redis.clients.jedis.params.XReadGroupParams;

/** Runs examples/python-worker beside a shop. */
class PythonWorkerIT {
    private static final String GROUP = "sales-report";

    @AutoClose
    private final Shop shop = Shops.builder(PythonWorkerIT.class)
            .services(Role.API, Role.INVENTORY, Role.PAYMENT)
            .start();

    /** Debian's packages are for Debian's Python, which need not be the first on the PATH. */
    private final String python = Stream.of("python3", "/usr/bin/python3")
            .filter(program -> run(program, "-c", "from redis import Redis").awaitExit() == 0)
            .findFirst()
            .orElseThrow(() -> new AssertionError("No Python has redis-py, which ./orderflow test installs"));

    private final String database = shop.folder().resolve("sales.db").toString();
    private final List<String> sales = new ArrayList<>();

    @Test
    void recordsEachPaidOrderOnceThroughATakeoverAKillAndARestartOfRedis() {
        shop.client().stock("pen", "2.50", 1_000);
        String declined = shop.client()
                .place(Cart.of("pen", 1).paidWith(Cart.DECLINED_CARD))
                .id();
        sell(20);
        try (Jedis redis = shop.redisServer().client()) {
            streams(redis).forEach(stream -> abandonEntriesAndRepeatThem(redis, stream));
        }

        try (Child killed = startWorker()) {
            sell(10);
            awaitAllAcknowledged(killed);
        }
        try (Child worker = startWorker()) {
            sell(10);
            awaitAllAcknowledged(worker);
            shop.redisServer().restart();
            shop.client().awaitStatus(declined, "declined");
            sell(10);
            awaitAllAcknowledged(worker);
        }

        Child rows = run(
                python,
                "-c",
                "import sqlite3, sys; [print(*row) for row in sqlite3.connect(sys.argv[1]).execute('SELECT * FROM sales')]",
                database);
        rows.awaitExit();
        assertThat(rows.log().lines()).containsExactlyInAnyOrderElementsOf(sales);
    }

    private void sell(int orders) {
        Stream.generate(() -> shop.client().place(Cart.of("pen", 2)).id())
                .limit(orders)
                .toList()
                .forEach(id -> {
                    shop.client().awaitStatus(id, "paid");
                    sales.add(id + " 5.00 USD");
                });
    }

    /** Leaves the stream's entries with a consumer that died a minute ago, and adds a copy of the first. */
    private static void abandonEntriesAndRepeatThem(Jedis redis, String stream) {
        redis.xgroupCreate(stream, GROUP, new StreamEntryID(), false);
        redis.xreadGroup(
                GROUP,
                "dead",
                XReadGroupParams.xReadGroupParams(),
                Map.of(stream, StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY));
        redis.xrange(stream, "-", "+")
                .forEach(entry -> redis.xclaim(
                        stream, GROUP, "dead", 0, XClaimParams.xClaimParams().idle(60_000), entry.getID()));
        redis.xrange(stream, "-", "+", 1)
                .forEach(entry -> redis.xadd(stream, XAddParams.xAddParams(), entry.getFields()));
    }

    private void awaitAllAcknowledged(Child worker) {
        try (Jedis redis = shop.redisServer().client()) {
            eventually()
                    .failFast(
                            () -> assertThat(worker.isAlive()).as(worker.log()).isTrue())
                    .untilAsserted(() -> assertThat(streams(redis))
                            .as(worker.log())
                            .allSatisfy(stream -> assertThat(redis.xinfoGroups(stream))
                                    .filteredOn(group -> group.getName().equals(GROUP))
                                    .singleElement()
                                    .satisfies(group -> {
                                        assertThat(group.getPending()).isZero();
                                        assertThat(group.getLastDeliveredId())
                                                .isEqualTo(redis.xinfoStream(stream)
                                                        .getLastGeneratedId());
                                    })));
        }
    }

    private static List<String> streams(Jedis redis) {
        return RedisKeys.tags(redis).stream()
                .map(tag -> "stream:payment-results:" + tag)
                .toList();
    }

    private Child startWorker() {
        Path worker = Home.folder().resolve("examples/python-worker/worker.py");
        return run(python, worker.toString(), database);
    }

    private Child run(String... command) {
        var environment = new HashMap<>(System.getenv());
        environment.put("REDIS_URL", shop.redisServer().url());
        environment.remove("REDISCLI_AUTH");
        return new Child(List.of(command), environment, shop.folder().resolve(Shops.unique("python") + ".log"));
    }
}
