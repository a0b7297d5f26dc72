package dev.orderflow.api.audit;

import dev.orderflow.orders.OrderIds;
import dev.orderflow.orders.store.EventFields;
import dev.orderflow.orders.store.Keys;
import dev.orderflow.orders.store.Store;
import dev.orderflow.streams.DeadLetter;
import dev.orderflow.streams.Partition;
import dev.orderflow.streams.redis.Loop;
import io.vertx.redis.client.Command;
import jakarta.inject.Singleton;
import java.util.List;

/**
 * Checks the books while the shop stays open. Checks of one order or product hold at any moment. Sums over many are
 * compared only if the store was at rest from the first read to the last.
 */
@Singleton
final class Audit {
    private static final int DEAD_LETTERS_NAMED = 10;

    /**
     * What an audit found.
     *
     * @param settled whether no work was moving, so that the sums were compared too
     * @param orders how many were checked; one that moved during the audit may count twice
     */
    public record Report(boolean ok, boolean settled, long orders, List<String> problems) {}

    /** While no work is unfinished, whatever changes the sums changes one of these: a new event, or a purge. */
    private record Marks(boolean quiet, long entriesAdded, long orders, long holds, long ledgerRows) {}

    private final Store store;
    private final Books books;

    Audit(Store store, Books books) {
        this.store = store;
        this.books = books;
    }

    /** One at a time, which bounds the heap and the load on Redis. */
    synchronized Report run() {
        var findings = new Findings();
        var ifSettled = new Findings();
        var sums = new Sums();
        Marks before = marks();
        reportDeadLetters(findings);
        long orders = 0;
        for (Partition partition : store.partitions()) {
            Unfinished unfinished = Unfinished.read(store, partition);
            if (unfinished.lost()) {
                findings.add("Entries of partition " + partition.tag()
                        + " were removed by hand, and the workers have not sent them again yet.");
            }
            orders += new OrderCheck(books, partition, unfinished, findings, sums).run();
        }
        boolean comparable = before.quiet() && sums.isComplete() && before.equals(marks());
        new StockCheck(store.redis(), sums, findings, ifSettled).run();
        if (comparable) {
            new TotalsCheck(store, books, sums, ifSettled).run();
        }
        boolean settled = comparable && before.equals(marks());
        if (settled) {
            findings.addAll(ifSettled);
        }
        List<String> problems = findings.toList();
        return new Report(problems.isEmpty(), settled, orders, problems);
    }

    private Marks marks() {
        boolean quiet = true;
        long entriesAdded = 0;
        long orders = 0;
        for (Partition partition : store.partitions()) {
            Unfinished unfinished = Unfinished.read(store, partition);
            quiet &= unfinished.isQuiet();
            entriesAdded += unfinished.entriesAdded();
            orders += books.orderCount(partition);
        }
        return new Marks(
                quiet,
                entriesAdded,
                orders,
                books.size(Command.HLEN, Keys.HOLDS),
                books.size(Command.HLEN, Keys.SANDBOX_LEDGER));
    }

    private void reportDeadLetters(Findings findings) {
        var deadLetters = store.deadLetters();
        for (DeadLetter letter : Loop.await(deadLetters.list(null, DEAD_LETTERS_NAMED))) {
            String orderId = letter.payload().getOrDefault(EventFields.ORDER_ID, "");
            findings.add("Dead letter " + letter.id() + " of " + letter.group()
                    + (OrderIds.isValid(orderId) ? ", for order " + orderId + "," : "")
                    + " waits to be replayed or discarded.");
        }
        long count = Loop.await(deadLetters.count());
        if (count > DEAD_LETTERS_NAMED) {
            findings.add("There are " + count + " dead letters in all. GET /admin/dead-letters lists them.");
        }
    }
}
