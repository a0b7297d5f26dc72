package dev.orderflow.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.rig.RedisKeys;
import dev.orderflow.shop.domain.Charge;
import dev.orderflow.shop.domain.Line;
import dev.orderflow.shop.domain.Money;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderEvent;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.shop.domain.Payment;
import dev.orderflow.shop.domain.Purchase;
import dev.orderflow.shop.domain.Refund;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.orderstore.Amendments;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.shop.stockstore.Hold;
import dev.orderflow.shop.stockstore.Stock;
import dev.orderflow.shop.stockstore.StockRecords;
import dev.orderflow.shop.stockstore.StockSums;
import dev.orderflow.shop.store.Finding;
import dev.orderflow.shop.store.Findings;
import dev.orderflow.shop.workbench.Workbench;
import dev.orderflow.streams.redis.EventLoop;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Stock follows refunds, cancels and shipments. */
class AfterSaleTest {
    private static final Money PRICE = Money.parse("1.00 USD");
    private static final List<String> SKUS = List.of("pen", "ink");

    @AutoClose
    private final Warehouse warehouse = new Warehouse();

    private final Workbench bench = warehouse.bench;
    private final Stock stock = new Stock(bench.store().redis());
    private final StockRecords records = new StockRecords(bench.store().redis());

    @Test
    void aCancelReturnsOnlyTheLinesThatNoRefundHasNamed() {
        String id = warehouse.orderUpTo(OrderTransition.PAID);
        refund(id, "pen", 1, true);
        bench.work();
        assertThat(warehouse.pens()).isEqualTo("8 0 2");

        refund(id, "pen", 1, false);
        bench.cancel(id);
        bench.work();

        assertThat(warehouse.pens()).isEqualTo("9 0 1 1");
    }

    @Test
    void theEventThatAnOrderAwaitsBringsItsStockUpToDate() {
        String id = warehouse.orderUpTo(OrderTransition.PAID);
        bench.work();
        bench.take(bench.order(id).event(OrderTransition.SHIPPED));
        assertThat(hold(id).awaitedBy(bench.order(id)).orElseThrow().fact().transition())
                .isEqualTo(OrderTransition.SHIPPED);

        bench.work();

        assertThat(warehouse.pens()).isEqualTo("7 0 3 3");
        assertThat(hold(id).awaitedBy(bench.order(id))).isEmpty();
    }

    @Test
    void aHoldThatHasReturnedMoreThanItsOrderCallsForIsAFault() {
        String id = warehouse.orderUpTo(OrderTransition.PAID);
        refund(id, "pen", 1, true);

        for (String damaged : List.of("sold pen:1|pen:1", "sold gone", "sold pen:4|pen:4", "sold junk", "released")) {
            bench.redis().hset(RedisKeys.HOLDS, id, damaged);
            assertThat(hold(id).faultFor(bench.order(id))).as(damaged).isPresent();
        }
    }

    @Test
    void theRepairRestoresTheUnitsToPack() {
        stockUp();
        String id = paid("order", 3, 2);
        refund(id, "pen", 1, false);
        EventLoop.await(stock.follow(bench.order(id)));
        warehouse.setPens("17 0 3");

        assertThat(repair(Map.of(id, bench.order(id).purchase().lines())))
                .containsExactly("Product pen has 3 to pack, but orders wait for 2.");
        assertThat(warehouse.pens()).isEqualTo("17 0 3 1");
    }

    /** Each move goes by the order as it was at some step, as a worker that is slow after its read would. */
    @Test
    void movesInAnyOrderAndNumberKeepUnitsExact() {
        for (int seed = 0; seed < 100; seed++) {
            var random = new Random(seed);
            stockUp();
            int[] left = {1 + random.nextInt(4), 1 + random.nextInt(4)};
            int[] sold = left.clone();
            String id = paid("order-" + seed, left[0], left[1]);
            List<Supplier<Future<?>>> due = new ArrayList<>(List.of(() -> stock.sell(id)));
            for (int step = random.nextInt(7); step > 0; step--) {
                Status status = bench.order(id).status();
                int product = random.nextInt(2);
                int choice = random.nextInt(6);
                if (choice == 0 && status == Status.PAID) {
                    bench.cancel(id);
                    sold[0] -= left[0];
                    sold[1] -= left[1];
                } else if (choice == 1 && status == Status.PAID) {
                    bench.take(bench.order(id).event(OrderTransition.SHIPPED));
                } else if (status != Status.CANCELLED && left[product] > 0) {
                    int quantity = 1 + random.nextInt(left[product]);
                    boolean restock = random.nextBoolean();
                    refund(id, SKUS.get(product), quantity, restock);
                    left[product] -= quantity;
                    sold[product] -= restock ? quantity : 0;
                }
                Order asRead = bench.order(id);
                due.add(() -> stock.follow(asRead));
            }
            Order order = bench.order(id);
            Map<String, List<Line>> lines = Map.of(id, order.purchase().lines());
            due.add(() -> stock.reserve(id, order.purchase().lines()));
            due.addAll(List.copyOf(due));
            Collections.shuffle(due, random);

            while (!due.isEmpty()) {
                List<Supplier<Future<?>>> batch = due.subList(0, Math.min(due.size(), 1 + random.nextInt(4)));
                EventLoop.await(Future.all(batch.stream().map(Supplier::get).toList()));
                batch.clear();
                assertThat(hold(id).faultFor(order)).as("seed " + seed).isEmpty();
            }

            assertThat(hold(id).awaitedBy(order)).as("seed " + seed).isEmpty();
            assertCounts(seed, sold, order.status() == Status.PAID ? left : new int[2]);
            assertThat(repair(lines)).as("seed " + seed).isEmpty();
            records.purge(lines);
            assertCounts(seed, sold, new int[2]);
            assertThat(repair(Map.of())).as("seed " + seed).isEmpty();
        }
    }

    private void assertCounts(int seed, int[] sold, int[] toPack) {
        for (int i = 0; i < SKUS.size(); i++) {
            int gone = sold[i] - toPack[i];
            assertThat(bench.redis().hget(RedisKeys.COUNTS, SKUS.get(i)))
                    .as("seed " + seed)
                    .isEqualTo((20 - sold[i]) + " 0 " + sold[i] + (gone == 0 ? "" : " " + gone));
        }
    }

    private void stockUp() {
        bench.redis().del(RedisKeys.HOLDS, "purged-sales:{stock}");
        for (String sku : SKUS) {
            bench.redis().hset(RedisKeys.PRODUCTS, sku, "1.00 USD " + sku);
            bench.redis().zadd("skus:{stock}", 0, sku);
            bench.redis().hset(RedisKeys.COUNTS, sku, "20 0 0");
            bench.redis().hset(RedisKeys.RECEIVED, sku, "20");
        }
    }

    /** Its units are still held. */
    private String paid(String key, int pens, int inks) {
        String id = bench.store().orderIdFor(key);
        var charge = new Charge(PRICE.times(pens + inks), "pm_card_visa", null);
        var items = List.of(new Purchase.Item("pen", "Pen", pens, PRICE), new Purchase.Item("ink", "Ink", inks, PRICE));
        var purchase =
                new Purchase("123", "ada@example.com", items, List.of(), List.of(), charge, Map.of(), null, null, null);
        EventLoop.await(new Orders(bench.store()).place(id, purchase, "fingerprint", null));
        EventLoop.await(stock.reserve(id, purchase.lines()));
        var reserved = new OrderEvent.StockReserved(id, charge);
        bench.take(reserved);
        bench.take(reserved.paid(new Payment(Payment.SANDBOX, null)));
        return id;
    }

    private void refund(String id, String sku, int quantity, boolean restock) {
        Order order = bench.order(id);
        var refund = new Refund(
                "r" + order.refunds().size(),
                PRICE.times(quantity),
                List.of(new Line(sku, quantity)),
                restock,
                order.status() == Status.SHIPPED,
                null,
                "fingerprint",
                Refund.Status.PENDING,
                null);
        assertThat(EventLoop.await(new Amendments(bench.store()).addRefund(order, refund)))
                .isTrue();
    }

    private Hold hold(String id) {
        return records.holds(List.of(id)).get(0);
    }

    /** Returns the problems that the sums showed. */
    private List<String> repair(Map<String, List<Line>> linesByOrderId) {
        List<String> problems = new ArrayList<>();
        try (StockSums sums = records.beginSums()) {
            sums.add(linesByOrderId);
            sums.check(new Findings() {
                @Override
                public void add(Finding finding) {
                    problems.add(finding.problem());
                }

                @Override
                public void add(Finding finding, Runnable remedy) {
                    problems.add(finding.problem());
                    remedy.run();
                }
            });
        }
        return problems;
    }
}
