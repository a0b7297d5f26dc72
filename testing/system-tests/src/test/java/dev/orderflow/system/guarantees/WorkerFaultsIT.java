package dev.orderflow.system.guarantees;

import static dev.orderflow.system.Shops.unique;
import static dev.orderflow.system.guarantees.Checks.assertBooksBalance;
import static dev.orderflow.system.guarantees.Checks.awaitCharge;
import static dev.orderflow.system.guarantees.Checks.awaitPaid;
import static dev.orderflow.system.guarantees.Checks.consumers;
import static dev.orderflow.system.guarantees.Checks.counts;
import static dev.orderflow.system.guarantees.Checks.inRedis;
import static dev.orderflow.system.guarantees.Checks.mailKinds;
import static dev.orderflow.system.guarantees.Checks.place;
import static dev.orderflow.system.guarantees.Checks.slowCard;
import static dev.orderflow.system.guarantees.Checks.streamKeys;
import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.CommandException;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.system.Shops;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Workers that start late, stop, die and multiply. The first two tests need workers that have never run. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WorkerFaultsIT {
    private static final int KEEP = 5;
    private static final int PAYMENT_SLOTS = 16;
    private static final Map<String, String> FEW_SLOTS = Map.of("ORDERFLOW_CONCURRENCY", "" + PAYMENT_SLOTS);

    @AutoClose
    private static Shop shop;

    private final ShopClient client = shop.client();
    private final String sku = unique("pen");
    private final Cart cart = Cart.of(sku, 1);

    @BeforeAll
    static void startTheApiAlone() {
        shop = Shops.builder(WorkerFaultsIT.class)
                .services(Role.API)
                .set("ORDERFLOW_STREAM_KEEP", "" + KEEP)
                .start();
    }

    @BeforeEach
    void stock() {
        client.stock(sku, "1.00", 100_000);
    }

    @Test
    @Order(1)
    void ordersPlacedBeforeAnyWorkerEverStartedAreProcessed() {
        List<String> ids = place(shop, 20, cart);

        run(Role.INVENTORY, Role.PAYMENT);

        awaitPaid(shop, ids);
        eventually().untilAsserted(() -> assertThat(counts(shop, sku)).containsExactly(99_980L, 0L, 20L));
    }

    @Test
    @Order(2)
    void everyMailArrivesAfterTheEmailWorkerMissedFarMoreOrdersThanAreKept() {
        run(Role.INVENTORY, Role.PAYMENT);
        List<String> ids = place(shop, 200, cart);
        awaitPaid(shop, ids);
        eventually().until(() -> longestPartition("orders") == KEEP);

        run(Role.EMAIL);

        assertBooksBalance(shop);
        assertThat(ids).allSatisfy(id -> assertThat(mailKinds(shop, id)).containsExactly("receipt"));
        eventually().until(() -> longestPartition("payment-results") == KEEP);
    }

    @Test
    void twoReplicasShareTheLoadAndAKilledOnesOrdersFinish() {
        run(Role.standard());
        Service doomed =
                shop.start(Role.PAYMENT, Map.of("ORDERFLOW_CONCURRENCY", "4", "ORDERFLOW_SANDBOX_DELAY", "10m"));
        List<String> ids = new ArrayList<>(place(shop, 60, cart.paidWith(slowCard(200))));
        // A replica is ready a moment before it reads, and by then the other may have taken all.
        eventually().pollInterval(Duration.ofMillis(500)).until(() -> {
            ids.addAll(place(shop, 2, cart.paidWith(slowCard(200))));
            return consumers(shop, "payment-service").getOrDefault(doomed.name(), 0L) > 0;
        });
        eventually()
                .until(() ->
                        ids.stream().anyMatch(id -> client.order(id).status().equals("paid")));

        doomed.kill();

        awaitPaid(shop, ids);
        assertBooksBalance(shop);
        assertThat(shop.service(Role.PAYMENT).metric("orderflow_entries_reclaimed_total"))
                .isPositive();
    }

    @Test
    void sigtermInTheMiddleOfAChargeCommitsItBeforeTheProcessEnds() {
        run(Role.standard());
        Service payment = shop.service(Role.PAYMENT);
        String id = client.place(cart.paidWith(slowCard(2_000))).id();
        awaitCharge(shop, id);

        payment.terminate();
        payment.awaitExit();

        assertThat(client.order(id).status()).isEqualTo("paid");
        assertThat(consumers(shop, "payment-service")).doesNotContainKey(payment.name());
    }

    @Test
    void anOrderWhoseEntryIsRemovedByHandInTheMiddleOfItsChargeIsPaidOnce() {
        run(Role.standard());
        String id = client.place(cart.paidWith(slowCard(1_500))).id();
        awaitCharge(shop, id);

        streamKeys(shop, "inventory-results").forEach(key -> inRedis(shop, redis -> redis.xtrim(key, 0, false)));

        client.awaitStatus(id, "paid");
        eventually()
                .until(() -> shop.services().stream()
                        .anyMatch(service -> service.log().contains("by hand")));
        assertBooksBalance(shop);
        assertThat(mailKinds(shop, id)).containsExactly("receipt");
    }

    @Test
    void scalingFromOneToFourAndBackUnderLoadLosesNothingAndLeavesNoGhost() {
        run(Role.standard());
        var scaled = new AtomicBoolean();
        var load = CompletableFuture.supplyAsync(() -> placeUntil(scaled));

        try {
            List<Service> added = Stream.generate(() -> shop.launch(Role.PAYMENT, FEW_SLOTS))
                    .limit(3)
                    .toList();
            added.forEach(Service::awaitReady);
            added.forEach(replica -> eventually()
                    .ignoreException(CommandException.class)
                    .until(() -> replica.metric("orderflow_entries_handled_total") > 0));
            added.get(0).kill();
            added.forEach(Service::terminate);
            added.forEach(Service::awaitExit);
        } finally {
            scaled.set(true);
        }

        long accepted = load.join();
        assertBooksBalance(shop);
        assertThat(counts(shop, sku)).containsExactly(100_000 - accepted, 0L, accepted);
        eventually()
                .untilAsserted(() -> assertThat(consumers(shop, "payment-service"))
                        .containsOnlyKeys(shop.service(Role.PAYMENT).name()));
    }

    private long placeUntil(AtomicBoolean enough) {
        long accepted = 0;
        while (!enough.get() && accepted < 10_000) {
            List<String> ids = place(shop, 10, cart.paidWith(slowCard(200)));
            client.awaitStatus(ids.get(0), "paid");
            accepted += ids.size();
        }
        return accepted;
    }

    /** Sees to it that the first replica of each role is running. */
    private static void run(Role... roles) {
        for (Role role : roles) {
            if (shop.services(role).isEmpty()) {
                shop.launch(role, role == Role.PAYMENT ? FEW_SLOTS : Map.of());
            }
            shop.service(role).launch();
        }
        Stream.of(roles).map(shop::service).forEach(Service::awaitReady);
    }

    private static long longestPartition(String stream) {
        return streamKeys(shop, stream).stream()
                .mapToLong(key -> inRedis(shop, redis -> redis.xlen(key)))
                .max()
                .orElseThrow();
    }
}
