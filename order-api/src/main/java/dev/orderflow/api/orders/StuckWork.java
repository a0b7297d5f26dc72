package dev.orderflow.api.orders;

import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.records.RecordReader;
import dev.orderflow.shop.records.StuckOrders;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.store.Streams;
import dev.orderflow.streams.topology.Partition;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.util.List;

/** Has the workers move an order's stock and money, even if an operator discarded the dead letter for that work. */
@Singleton
public final class StuckWork {
    private final Vertx vertx;
    private final Store store;
    private final RecordReader reader;

    StuckWork(Vertx vertx, Store store, RecordReader reader) {
        this.vertx = vertx;
        this.store = store;
        this.reader = reader;
    }

    /** For a cancel. It resumes only an order that has come to nothing. */
    Future<?> settle(Order order) {
        return order.status().units() == Status.Units.RELEASED
                ? vertx.executeBlocking(() -> resume(order.id()), false)
                : succeededFuture();
    }

    /**
     * Answers what it started: nothing if the order is settled, or if an entry, a retry or a dead letter may still
     * settle it. It blocks. One at a time, as each may read a long backlog, and two would both send an order's event.
     */
    public synchronized List<String> resume(String id) {
        Partition partition = store.partitionOf(id);
        var search = new StuckOrders(store, reader, partition);
        List<StuckOrders.Stuck> stuck = search
                .among(reader.read(partition, List.of(id)).stream()
                        .filter(records -> !records.awaitedMoves().isEmpty())
                        .toList())
                .stream()
                .filter(one -> !one.work().group().equals(Streams.EMAIL))
                .toList();
        stuck.forEach(search::resendEvent);
        return stuck.stream().map(one -> one.work().what()).toList();
    }
}
