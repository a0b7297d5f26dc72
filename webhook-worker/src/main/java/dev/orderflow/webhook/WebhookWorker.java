package dev.orderflow.webhook;

import dev.orderflow.shop.domain.OrderEvent;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.shop.service.StoreWatch;
import dev.orderflow.shop.service.Worker;
import dev.orderflow.shop.service.WorkerHost;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.store.Streams;
import dev.orderflow.streams.Handlers;
import dev.orderflow.streams.topology.Group;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Runs a consumer group for each endpoint, so that one that is down or slow delays no other. */
@Singleton
final class WebhookWorker {
    private static final Logger LOG = Logger.getLogger(WebhookWorker.class);

    /** Every group reads them all, so a change of an endpoint's events needs no change in Redis. */
    private static final List<String> STREAMS = Stream.of(OrderTransition.values())
            .map(Streams::announcing)
            .distinct()
            .toList();

    private record EndpointWorker(Group group, Handlers handlers) implements Worker {
        @Override
        public int concurrency() {
            return 32;
        }
    }

    void start(
            @Observes StartupEvent event,
            WorkerHost host,
            Store store,
            StoreWatch watch,
            Orders orders,
            MeterRegistry registry) {
        List<Endpoint> endpoints = EndpointSettings.read(System.getenv());
        if (endpoints.isEmpty()) {
            LOG.warn("No ORDERFLOW_WEBHOOKS_<NAME>_URL is set, so this worker has nothing to do.");
        }
        host.run(endpoints.stream()
                .map(endpoint -> new EndpointWorker(
                        new Group(endpoint.group(), STREAMS, Instant.now()),
                        new Handlers()
                                .on(
                                        OrderEvent.class,
                                        new SendWebhook(
                                                endpoint,
                                                new EndpointClient(
                                                        store.redis().loop().vertx(), endpoint),
                                                orders,
                                                registry))))
                .toList());
        watch.opened().onSuccess(opened -> warnOfRemoved(store, endpoints));
    }

    private static void warnOfRemoved(Store store, List<Endpoint> endpoints) {
        List<String> own = endpoints.stream().map(Endpoint::group).toList();
        store.addedGroups().list().stream()
                .map(Group::name)
                .filter(group -> group.startsWith(Endpoint.GROUP_PREFIX) && !own.contains(group))
                .forEach(group -> LOG.warnf(
                        "The settings have no endpoint for the group %s, and Redis keeps events for it. If it is gone for good, call DELETE /admin/groups/%s.",
                        group, group));
    }
}
