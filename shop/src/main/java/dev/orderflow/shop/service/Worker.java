package dev.orderflow.shop.service;

import dev.orderflow.shop.orderstore.EventFields;
import dev.orderflow.shop.orderstore.OrderCommitter;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.store.Streams;
import dev.orderflow.streams.Handler;
import dev.orderflow.streams.Handlers;
import dev.orderflow.streams.consumer.ConsumerBuilder;
import dev.orderflow.streams.consumer.GroupConsumer;
import dev.orderflow.streams.topology.Group;
import io.vertx.core.Future;
import java.util.List;

/** What makes a service a worker. Declare one bean of this type, and it is run as a consumer of its group. */
public interface Worker {
    /** Unless it is one of the core groups, it is registered in the store at the start. */
    Group group();

    /** How many events it works on at once, unless {@code ORDERFLOW_CONCURRENCY} says otherwise. */
    int concurrency();

    /** A handler for each type of event that it acts on. */
    Handlers handlers();

    /**
     * Must succeed before the first event is read, and runs every second. A failure with {@link UnfitStore} ends the
     * service.
     */
    default Future<?> checkStore() {
        return Future.succeededFuture();
    }

    /** A consumer that decodes the shop's events, and commits with a change of the order's status. */
    static ConsumerBuilder consumer(Store store, Group group, Handler<Object> handler, OrderCommitter committer) {
        return GroupConsumer.builder(store.redis(), group.name())
                .handleAll(store.coreTopology().with(List.of(group)), EventFields.decoder(store), handler)
                .commitWith(committer)
                .subjectField(Streams.ORDER_ID);
    }
}
