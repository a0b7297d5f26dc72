package dev.orderflow.api.purge;

import dev.orderflow.api.audit.Books;
import dev.orderflow.api.audit.Unfinished;
import dev.orderflow.orders.Line;
import dev.orderflow.orders.Order;
import dev.orderflow.orders.Status;
import dev.orderflow.orders.store.Keys;
import dev.orderflow.orders.store.OrderHash;
import dev.orderflow.orders.store.Store;
import dev.orderflow.streams.Partition;
import dev.orderflow.streams.StreamKeys;
import dev.orderflow.streams.redis.Loop;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Deletes orders. Their records lie in three slots, so no one script can. A tombstone goes in first and comes out last,
 * and wherever the work is cut off between the two, {@link #finish} takes it up again.
 */
@Singleton
final class Eraser {
    private static final Script BEGIN = Script.load(Eraser.class, "begin-purge");
    private static final Script HOLDS = Script.load(Eraser.class, "purge-holds");
    private static final Script LEDGER_ROWS = Script.load(Eraser.class, "forget-payments");
    private static final Script END = Script.load(Eraser.class, "end-purge");
    private static final Script ENTRIES = Script.load(Eraser.class, "purge-entries");

    private final Store store;
    private final Books books;

    Eraser(Store store, Books books) {
        this.store = store;
        this.books = books;
    }

    /** Leaves tombstones in place of those orders that still have the status, and returns their number. */
    int begin(Partition partition, Status status, List<Order> orders) {
        ScriptCall call = BEGIN.call()
                .key(StreamKeys.losses(partition))
                .key(Keys.purging(partition))
                .key(Keys.byStatus(status, partition))
                .key(Keys.orderCount(partition))
                .arg(status.label());
        for (Order order : orders) {
            call.key(Keys.order(partition, order.id()))
                    .key(Keys.byUser(order.purchase().userId(), partition))
                    .arg(order.id())
                    .arg(Line.format(order.purchase().lines()));
        }
        return run(call).toInteger();
    }

    /** Removes the partition's tombstones and their orders' other records, whoever began with them. */
    void finish(Partition partition) {
        for (List<String> ids = books.purging(partition, Books.PAGE);
                !ids.isEmpty();
                ids = books.purging(partition, Books.PAGE)) {
            removeRecords(ids, books.hashes(partition, ids));
            ScriptCall end = END.call().key(Keys.purging(partition)).args(ids);
            ids.forEach(id -> end.key(Keys.order(partition, id)));
            run(end);
        }
    }

    /** The caller must know that every group has finished all entries before this time. */
    void trimEntries(Partition partition, Instant before) {
        for (String stream : Unfinished.eventStreams()) {
            ScriptCall call = ENTRIES.call()
                    .key(StreamKeys.stream(stream, partition))
                    .key(StreamKeys.tally(stream, partition))
                    .arg(Math.max(0, before.toEpochMilli()));
            long trimmed;
            do {
                trimmed = run(call).toLong();
            } while (trimmed > 0);
        }
    }

    private void removeRecords(List<String> ids, List<Map<String, String>> hashes) {
        ScriptCall holds = HOLDS.call().key(Keys.HOLDS).key(Keys.PURGED_SALES);
        List<String> entombed = new ArrayList<>();
        for (int i = 0; i < ids.size(); i++) {
            String lines = hashes.get(i).get(OrderHash.TOMBSTONE);
            if (lines != null) {
                holds.arg(ids.get(i)).arg(lines);
                entombed.add(ids.get(i));
            }
        }
        if (!entombed.isEmpty()) {
            run(holds);
            run(LEDGER_ROWS
                    .call()
                    .key(Keys.SANDBOX_LEDGER)
                    .key(Keys.SANDBOX_BALANCE)
                    .args(entombed));
        }
    }

    /** Each step rests on the one before, so a failover must not undo any. */
    private Response run(ScriptCall call) {
        return Loop.await(store.redis().sendDurably(call));
    }
}
