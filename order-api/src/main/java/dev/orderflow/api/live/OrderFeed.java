package dev.orderflow.api.live;

import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.api.http.Problem;
import dev.orderflow.api.http.TaskLimiter;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderFact;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.shop.view.OrderView;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.PeriodicTask;
import dev.orderflow.streams.redis.Redis;
import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestPath;

/**
 * One order, as it is now and after each change. A notice only says when to read the order: what is sent is read from
 * the order's hash, so a notice that was missed delays the outcome and cannot lose it.
 */
@Path("/orders")
final class OrderFeed {
    private static final Duration REREAD_EVERY = Duration.ofSeconds(5);
    private static final int READS_AT_ONCE = 32;

    private final EventLoop loop;
    private final Feeds feeds;
    private final ChangeSubscriber notices;
    private final Orders orders;
    private final TaskLimiter reads;

    OrderFeed(Redis redis, Feeds feeds, ChangeSubscriber notices, Orders orders) {
        this.loop = redis.loop();
        this.feeds = feeds;
        this.notices = notices;
        this.orders = orders;
        this.reads = new TaskLimiter(loop, READS_AT_ONCE, "Too many orders are being read. Open the feed again.");
    }

    @GET
    @Path("{id}/events")
    public CompletionStage<Void> open(@RestPath String id, RoutingContext request) {
        return feeds.serve(request, feed -> new Watch(id, feed).start());
    }

    private final class Watch {
        private final String orderId;
        private final Feed feed;
        private Set<OrderFact> factsSent = Set.of();

        Watch(String orderId, Feed feed) {
            this.orderId = orderId;
            this.feed = feed;
        }

        /** Listening comes before the first read, so that no change falls between the two. */
        void start() {
            Runnable stopListening = notices.onOrder(orderId, this::reread);
            PeriodicTask rereading = PeriodicTask.start(loop, "read an order for its feed", REREAD_EVERY, this::reread);
            feed.ended().onComplete(ended -> {
                stopListening.run();
                rereading.stop();
            });
        }

        private Future<?> reread() {
            return reads.run(() -> feed.hasRoom() ? read() : succeededFuture()).onFailure(feed::refuse);
        }

        /** Only an order with unsent changes is read durably, as that costs a write and a wait for the replicas. */
        private Future<Optional<Order>> read() {
            return orders.find(orderId)
                    .compose(found -> found.filter(this::hasUnsentFacts).isPresent()
                            ? orders.findDurably(orderId)
                            : succeededFuture(found))
                    .onSuccess(found -> found.ifPresentOrElse(this::show, this::missing));
        }

        /** Reads may complete in any order. Facts are only ever added, so an older read has none that are unsent. */
        private boolean hasUnsentFacts(Order order) {
            return !factsSent.containsAll(order.history().keySet());
        }

        /** If the feed has no room, the order is sent after a later read. */
        private void show(Order order) {
            if (hasUnsentFacts(order)) {
                feed.begin();
                String event = ServerSentEvents.data(OrderView.of(order));
                if (feed.hasRoomFor(event)) {
                    factsSent = order.history().keySet();
                    feed.send(event);
                }
            }
        }

        private void missing() {
            feed.refuse(Problem.noOrder());
            feed.end();
        }
    }
}
