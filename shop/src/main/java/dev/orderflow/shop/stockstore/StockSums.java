package dev.orderflow.shop.stockstore;

import dev.orderflow.shop.domain.Line;
import dev.orderflow.shop.store.Finding;
import dev.orderflow.shop.store.Finding.Remedy;
import dev.orderflow.shop.store.Findings;
import dev.orderflow.shop.store.Hashes;
import dev.orderflow.shop.store.Snapshot;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Adds up the holds of one moment, and compares each product's counts with them. Every method blocks. */
public final class StockSums implements AutoCloseable {
    /** About 30 MB of heap. */
    private static final int MAX_SKUS = 250_000;

    private static final Script READ_COUNTS = Script.load(StockSums.class, "stock/read-counts");
    private static final Script CORRECT = Script.load(StockSums.class, "stock/correct-counts");

    private static final class Units {
        long reserved;
        long sold;
        long toPack;
    }

    private final Redis redis;
    private final Snapshot snapshot;
    private final Map<String, Units> bySku = new HashMap<>();
    private long holds;

    StockSums(Redis redis) {
        this.redis = redis;
        this.snapshot = new Snapshot(redis, StockKeys.SNAPSHOT, StockKeys.HOLDS);
    }

    /** Call it once for every order, and at least every few seconds. */
    public void add(Map<String, List<Line>> linesByOrderId) {
        Iterator<String> stored = snapshot.read(StockKeys.HOLDS, List.copyOf(linesByOrderId.keySet()))
                .iterator();
        for (List<Line> lines : linesByOrderId.values()) {
            Hold hold = Hold.parse(stored.next());
            Hold.State state = hold.state();
            holds += state == Hold.State.ABSENT ? 0 : 1;
            if (state == Hold.State.SOLD && isComplete()) {
                Sale sale = hold.sale(lines);
                sale.sold().forEach(line -> unitsOf(line).sold += line.quantity());
                sale.toPack().forEach(line -> unitsOf(line).toPack += line.quantity());
            } else if (state == Hold.State.HELD && isComplete()) {
                lines.forEach(line -> unitsOf(line).reserved += line.quantity());
            }
        }
    }

    /** How many holds belong to none of the orders that were added. */
    public long countWithoutOrder() {
        return snapshot.count() - holds;
    }

    /** Call it once, after the last order has been added. */
    public void check(Findings findings) {
        boolean complete = isComplete();
        if (!complete) {
            findings.add(Finding.of(
                    Remedy.AUDIT_AGAIN,
                    "Reserved and sold counts were not checked, as the orders name more than " + MAX_SKUS
                            + " products. Remove old orders first."));
        }
        for (Response page = read("-");
                page.size() > 0;
                page = read("(" + page.get(page.size() - 1).get(0))) {
            Iterator<String> then = snapshot.read(
                            StockKeys.COUNTS,
                            Replies.list(page, row -> row.get(0).toString()))
                    .iterator();
            for (Response row : page) {
                check(row, then.next(), complete, findings);
            }
        }
        bySku.keySet().forEach(sku -> findings.add(toEnter(sku, "is in orders, but not in the catalog.")));
    }

    @Override
    public void close() {
        snapshot.close();
    }

    private void check(Response row, String countsThen, boolean complete, Findings findings) {
        String sku = row.get(0).toString();
        Units ordered = Objects.requireNonNullElseGet(bySku.remove(sku), Units::new);
        if (!row.get(1).toBoolean()) {
            findings.add(toEnter(sku, "is listed, but has no name and price."));
        }
        Counts now;
        Counts then;
        long received;
        try {
            now = Counts.parse(Objects.toString(row.get(2), ""));
            then = Counts.parse(countsThen);
            received = row.get(3).toLong();
            ordered.sold += row.get(4).toLong();
        } catch (NumberFormatException | IndexOutOfBoundsException damaged) {
            findings.add(toEnter(sku, "has counts that cannot be read."));
            return;
        }
        long tooFewReserved = complete ? ordered.reserved - then.reserved() : 0;
        long tooFewSold = complete ? ordered.sold - then.sold() : 0;
        long tooFewGone = complete ? ordered.sold - ordered.toPack - then.gone() : 0;

        List<String> faults = new ArrayList<>(0);
        if (now.reserved() < 0 || now.sold() < 0 || now.available() < 0) {
            faults.add("impossible counts: stock " + now.stock() + ", reserved " + now.reserved() + ", sold "
                    + now.sold());
        }
        if (now.tracked() && now.stock() + now.sold() != received) {
            faults.add(now.stock() + " in stock and " + now.sold() + " sold, but " + received + " were received");
        }
        if (tooFewReserved != 0) {
            faults.add(then.reserved() + " reserved, but orders hold " + ordered.reserved);
        }
        if (tooFewSold != 0) {
            faults.add(then.sold() + " sold, but orders bought " + ordered.sold);
        }
        if (tooFewGone != 0 && tooFewSold == 0) {
            faults.add((then.sold() - then.gone()) + " to pack, but orders wait for " + ordered.toPack);
        }
        if (row.get(2) == null && !faults.isEmpty()) {
            findings.add(toEnter(sku, "has lost its counts. Write its stock again, and then repair."));
        } else if (!faults.isEmpty()) {
            ScriptCall correct = CORRECT.call()
                    .key(StockKeys.COUNTS)
                    .key(StockKeys.RECEIVED)
                    .arg(sku)
                    .arg(tooFewReserved)
                    .arg(tooFewSold)
                    .arg(tooFewGone);
            findings.add(
                    Finding.ofProduct(
                            sku, Remedy.REPAIR, "Product " + sku + " has " + String.join(". It has ", faults) + "."),
                    () -> snapshot.whileOwned(() -> redis.sendDurably(correct)));
        }
    }

    private static Finding toEnter(String sku, String fault) {
        return Finding.ofProduct(sku, Remedy.ENTER_PRODUCT, "Product " + sku + " " + fault);
    }

    private boolean isComplete() {
        return bySku.size() <= MAX_SKUS;
    }

    private Units unitsOf(Line line) {
        return bySku.computeIfAbsent(line.sku(), sku -> new Units());
    }

    private Response read(String from) {
        return EventLoop.await(redis.send(READ_COUNTS
                .call()
                .key(StockKeys.SKUS)
                .key(StockKeys.PRODUCTS)
                .key(StockKeys.COUNTS)
                .key(StockKeys.RECEIVED)
                .key(StockKeys.PURGED_SALES)
                .arg(from)
                .arg(Hashes.PAGE)));
    }
}
