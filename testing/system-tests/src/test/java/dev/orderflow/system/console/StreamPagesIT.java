package dev.orderflow.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.Role;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.rig.RedisTopology;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.ShopBuilder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.params.XClaimParams;
import redis.clients.jedis.params.XReadGroupParams;

/** The pages of the streams, on Cluster. No email worker runs, so the tests are that group's consumers. */
class StreamPagesIT extends ConsoleTest {
    private static final String EMAIL = "email-service";
    private static final String AGE_THE_RETRY = """
            for _, member in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do
              if string.find(member, ARGV[1], 1, true) then
                redis.call('ZREM', KEYS[1], member)
                redis.call('ZADD', KEYS[1], 0, (string.gsub(member, '"_failingFor","%d+"', '"_failingFor","90000000"')))
                return 1
              end
            end""";

    private UnifiedJedis redis;

    /** Nothing is taken over by itself, so that a hand-over is seen to be what moves an entry. */
    @Override
    ShopBuilder plan(ShopBuilder usual) {
        return usual.redis(RedisTopology.Kind.CLUSTER)
                .services(Role.API, Role.INVENTORY, Role.PAYMENT)
                .set("ORDERFLOW_PARTITIONS", "3")
                .set("ORDERFLOW_CLAIM_IDLE", "1h");
    }

    @BeforeEach
    void connect() {
        redis = shop.redis().client();
    }

    @AfterEach
    void discardTheLetters() {
        redis.close();
        letters()
                .forEach(letter -> client.call(
                                "DELETE",
                                "/admin/dead-letters/" + letter.path("id").asText())
                        .send()
                        .ok());
    }

    @Test
    void lettersAppearAsTheyArriveAndADoubleClickReplaysOnlyOne() {
        console.go("dead-letters");
        console.awaitText(".empty", "There are no dead letters");
        String older = givenUp();
        String newer = givenUp();
        console.awaitText("tbody", newer);
        console.awaitText("nav .badge", "2");
        assertThat(console.texts(".cause"))
                .containsOnly("Still failing after 25 h: The sandbox is down for pm_card_failing");
        console.assertUsable();

        console.doubleClick("tbody tr", "Replay");
        console.awaitText("dialog", newer + " (9.00 EUR)");
        assertThat(letters()).hasSize(2);
        console.doubleClick("dialog", "Replay");
        console.awaitReport(newer);

        console.awaitText("nav .badge", "1");
        assertThat(letters()).singleElement().asString().contains(older);
    }

    @Test
    void discardingAChargeWarnsAndTheOrdersPageAndTheAuditThenOfferTheWayOut() {
        String id = givenUp();
        console.go("order?id=" + id);
        console.awaitText(".letters", "Still failing");

        console.click("Discard");
        console.answer("Discard", id + " (9.00 EUR)", "holds its stock");
        console.awaitReport("Discarded");
        console.awaitText(".notices", "It waits for its payment, but that dead letter was discarded");
        console.awaitText(".heading", "Cancel order");
        console.click("nav", "Audit");
        console.click("Run the audit");
        console.click(".findings li:has(a[href$='" + id + "'])", "Cancel order");
        console.answer("Cancel the order", id + " (9.00 EUR)");

        console.awaitReport("is cancelled");
        String sku = client.order(id).items().get(0).sku();
        Wait.until("its stock to return", () -> client.product(sku).available() == 10);
    }

    @Test
    void aWaitingRetryShowsItsLastErrorInTheListAndOnItsOrder() {
        String id = client.place(cart().paidWith("pm_card_failing")).id();

        // The link leads elsewhere during each attempt, so it is found and clicked in one step.
        String clickTheFigure = """
                const link = document.querySelector("a.figure[href='#/retries']");
                const shown = link?.checkVisibility() && /^Oldest unfinished.*waiting/s.test(link.textContent.trim());
                if (shown) link.click();
                return shown;""";
        console.until("the link to the retries", () -> Boolean.TRUE.equals(console.script(clickTheFigure)));
        console.awaitText("tbody tr", id);
        console.awaitText("tbody tr", "The sandbox is down");
        console.assertUsable();
        console.click(id);

        console.awaitText(".retries", "The sandbox is down for pm_card_failing");
        console.awaitText(".readers", "waits for another attempt");
    }

    @Test
    void oneOrderIsFollowedAmongOtherTrafficAndItsCommandsShowTheSame() {
        Cart cart = cart();
        String id = paid(cart);
        IntStream.range(0, 60).forEach(n -> client.place(cart.paidWith(Cart.DECLINED_CARD)));

        console.go("order?id=" + id);
        console.awaitText(".trail > li:last-child .readers", "email-service\nunread");
        console.awaitText(".trail > li:last-child .readers", "inventory-service\nacknowledged");

        assertThat(console.texts(".trail b")).containsExactly("OrderPlaced", "StockReserved", "OrderPaid");
        assertThat(console.texts(".command code"))
                .filteredOn(command -> command.startsWith("XRANGE"))
                .hasSize(3)
                .allSatisfy(command -> {
                    String[] words = command.replace("'", "").split(" ", -1);
                    assertThat(redis.xrange(words[1], words[2], words[3]).get(0).getFields())
                            .containsEntry("orderId", id);
                });
    }

    @Test
    void aHugeEntryIsShownInPartAndFitsAPhone() {
        String key = "stream:payment-hints:" + RedisKeys.tags(redis).get(0);
        redis.xadd(
                key,
                StreamEntryID.NEW_ENTRY,
                Map.of("word", "W".repeat(20_000), "picture", "x".repeat(200_000), "note", MARKUP));

        console.go("entries?stream=payment-hints");

        console.awaitText(".fields", "19,700 more characters");
        assertThat(console.texts(".fields").get(0))
                .contains(MARKUP, "Long fields are left out")
                .hasSizeLessThan(1_000);
        console.assertUsable();
        Wait.until("its dead letter", () -> letters().size() == 1);
    }

    @Test
    void theChosenConsumerGetsTheChosenEntryAndFiveHandOversCountAsNoCrash() {
        String key = "stream:retries:" + EMAIL + ":" + RedisKeys.tags(redis).get(0);
        StreamEntryID first = redis.xadd(key, StreamEntryID.NEW_ENTRY, Map.of("type", "First"));
        StreamEntryID second = redis.xadd(key, StreamEntryID.NEW_ENTRY, Map.of("type", "Second"));
        read(EMAIL, "ada", key, StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY);
        List.of("alan", "grace").forEach(name -> redis.xgroupCreateConsumer(key, EMAIL, name));
        ScheduledExecutorService heartbeat = Executors.newSingleThreadScheduledExecutor();
        var unused = heartbeat.scheduleWithFixedDelay(
                () -> List.of("ada", "alan", "grace")
                        .forEach(name -> read(EMAIL, name, key, new StreamEntryID(Long.MAX_VALUE, 0))),
                0,
                300,
                TimeUnit.MILLISECONDS);
        try {
            console.go("pending?group=" + EMAIL + "&stream=retries:" + EMAIL);
            console.awaitText("tbody", "Hand over");
            console.awaitText("td .good", "ada");
            console.assertUsable();
            for (String next : List.of("grace", "alan", "ada", "grace", "alan")) {
                console.click(Console.row(second + "-0"), "Hand over");
                console.click("dialog", next);
                redis.xack(key, EMAIL, first);
                console.awaitRows(second + "-0");
                console.answer("Hand over");
                console.awaitReport(next + " now owns entry " + second);
                console.awaitText("td .light", next);
                // The new owner starts it, which counts as a delivery.
                redis.xclaim(key, EMAIL, next, 0, XClaimParams.xClaimParams(), second);
            }
        } finally {
            heartbeat.shutdown();
        }

        JsonNode pending = client.get("/admin/streams/retries:" + EMAIL + "/groups/" + EMAIL + "/pending");
        assertThat(pending.findValuesAsText("deliveries")).containsExactly("1");
    }

    @Test
    void aDeadConsumerShowsAndARealWorkerFinishesWhatItIsHanded() {
        Service worker = shop.service(Role.PAYMENT);
        worker.kill();
        String id = client.awaitStatus(client.place(cart()).id(), "reserved").id();
        read(
                "payment-service",
                "gone",
                "stream:inventory-results:" + tagOf(id),
                StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY);
        worker.restart();
        console.awaitText(".consumer.dead", "gone");
        console.awaitText(".group.alarmed", "Consumer down");
        console.assertUsable();

        console.click("gone");
        console.click("tr:has(a[href$='" + id + "'])", "Hand over");
        console.answer("Hand over", id);

        client.awaitStatus(id, "paid");
    }

    /** An order whose charge has failed for longer than the limit. */
    private String givenUp() {
        String id = client.place(cart().paidWith("pm_card_failing")).id();
        List<String> backoff = List.of("backoff:payment-service:" + tagOf(id));
        Wait.until("its retry", () -> redis.eval(AGE_THE_RETRY, backoff, List.of(id)) != null);
        Wait.until("its dead letter", () -> letters().toString().contains(id));
        return id;
    }

    private String tagOf(String orderId) {
        return client.get("/admin/orders/" + orderId).path("partition").asText();
    }

    private void read(String group, String consumer, String key, StreamEntryID after) {
        redis.xreadGroup(group, consumer, XReadGroupParams.xReadGroupParams(), Map.of(key, after));
    }

    private List<JsonNode> letters() {
        return client.get("/admin/dead-letters").path("items").valueStream().toList();
    }
}
