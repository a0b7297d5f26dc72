package dev.orderflow.api.orders;

import dev.orderflow.api.http.Problem;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderEvent;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.shop.domain.Shipment;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.orderstore.OrderCommitter;
import dev.orderflow.shop.orderstore.Orders;
import io.vertx.core.Future;
import jakarta.inject.Singleton;

/** The changes that the shop asks for. Each may race any worker: the transition table decides who wins. */
@Singleton
final class OrderChanges {
    private final Orders orders;
    private final OrderCommitter committer;
    private final StuckWork stuck;
    private final StockUpdates stock;

    OrderChanges(Orders orders, OrderCommitter committer, StuckWork stuck, StockUpdates stock) {
        this.orders = orders;
        this.committer = committer;
        this.stuck = stuck;
        this.stock = stock;
    }

    /**
     * An order that is already cancelled, declined, expired or out of stock stays as it is, but gives back any stock or money
     * that is stuck.
     */
    Future<Order> cancel(Order order) {
        return commit(order, order.event(OrderTransition.CANCELLED)).compose(now -> {
            if (now.status() == Status.SHIPPED) {
                throw Problem.conflict("The order has been shipped, and can no longer be cancelled.");
            }
            return now.status() == order.status() ? stuck.settle(now).map(now) : Future.succeededFuture(now);
        });
    }

    /** A repeat with the same details, or with none, succeeds and changes nothing. */
    Future<Order> ship(Order order, Shipment shipment, boolean force) {
        boolean refunded = order.linesToPack().isEmpty()
                || (order.money().left().units() == 0
                        && order.purchase().charge().total().units() > 0);
        if (order.status() == Status.PAID
                && !force
                && (refunded || order.afterCharge().isDisputed())) {
            throw Problem.conflict((refunded
                            ? "All of the order's money or items are refunded, or have a refund pending."
                            : "The buyer has disputed the payment.")
                    + " To ship it all the same, send \"force\": true.");
        }
        return commit(order, new OrderEvent.OrderShipped(order.id(), shipment)).compose(now -> {
            if (now.status() != Status.SHIPPED) {
                throw Problem.conflict("Only a paid order can be shipped, and this one is "
                        + now.status().label() + ".");
            }
            if (!now.shipment().equals(shipment) && !shipment.equals(new Shipment(null, null))) {
                throw Problem.conflict("The order has already been shipped, with another carrier or trackingNumber.");
            }
            return stock.before(now, now.id());
        });
    }

    private Future<Order> commit(Order order, OrderEvent event) {
        return committer
                .commitFromApi(event, order.traceparent())
                .compose(applied -> orders.find(order.id()))
                .map(now -> now.orElseThrow(Problem::noOrder));
    }
}
