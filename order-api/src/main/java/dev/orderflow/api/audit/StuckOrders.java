package dev.orderflow.api.audit;

import dev.orderflow.orders.Order;
import dev.orderflow.orders.Status;
import dev.orderflow.orders.Step;
import dev.orderflow.orders.Streams;
import dev.orderflow.orders.store.EventFields;
import dev.orderflow.orders.store.Store;
import dev.orderflow.streams.Group;
import dev.orderflow.streams.Partition;
import dev.orderflow.streams.redis.Loop;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.util.List;

/** Frees the stock and money of a cancelled or declined order whose event became a dead letter and was discarded. */
@Singleton
public final class StuckOrders {
    private final Vertx vertx;
    private final Store store;
    private final Books books;

    StuckOrders(Vertx vertx, Store store, Books books) {
        this.vertx = vertx;
        this.store = store;
        this.books = books;
    }

    /** Does nothing if the order is settled, or if an entry, a retry or a dead letter may still settle it. */
    public Future<Void> settle(Order order) {
        if (order.status() != Status.CANCELLED && order.status() != Status.DECLINED) {
            return Future.succeededFuture();
        }
        return vertx.executeBlocking(
                () -> {
                    resendWhatIsOwed(order.id());
                    return null;
                },
                false);
    }

    private void resendWhatIsOwed(String id) {
        Partition partition = store.partitionOf(id);
        Unfinished unfinished = Unfinished.read(store, partition);
        for (Dossier dossier : books.dossiers(partition, List.of(id))) {
            if (unfinished.isDoneWith(dossier.order(), unfinished.horizon(OrderCheck.MOVERS))) {
                if (dossier.awaitsRelease()) {
                    resend(dossier.order(), Streams.INVENTORY);
                }
                if (dossier.mayKeepMoney()) {
                    resend(dossier.order(), Streams.PAYMENT);
                }
            }
        }
    }

    /** Only this group reads its retry stream, so no mail is repeated, nor a refund that the owner has made by hand. */
    private void resend(Order order, Group group) {
        Step step = order.status() == Status.CANCELLED ? Step.CANCELLED : Step.DECLINED;
        Loop.await(store.losses()
                .resend(
                        group.retryStream(),
                        store.partitionOf(order.id()),
                        order.history().getOrDefault(step, order.changedAt()),
                        EventFields.write(order.event(step), order.traceparent())));
    }
}
