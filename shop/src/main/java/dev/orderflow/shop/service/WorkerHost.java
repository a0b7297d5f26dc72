package dev.orderflow.shop.service;

import dev.orderflow.shop.orderstore.LostEvents;
import dev.orderflow.shop.orderstore.OrderCommitter;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.consumer.ConsumerSettings;
import dev.orderflow.streams.quarkus.Consumers;
import dev.orderflow.streams.topology.Group;
import dev.orderflow.streams.topology.Topology;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Future;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;

/** Runs the service's {@link Worker}s once the store is open. */
@Singleton
public final class WorkerHost {
    private static final Logger LOG = Logger.getLogger(WorkerHost.class);

    private final Store store;
    private final OrderCommitter committer;
    private final Consumers consumers;
    private final StoreWatch watch;
    private final Set<String> started = ConcurrentHashMap.newKeySet();

    WorkerHost(Store store, OrderCommitter committer, Consumers consumers, StoreWatch watch) {
        this.store = store;
        this.committer = committer;
        this.consumers = consumers;
        this.watch = watch;
    }

    void start(@Observes StartupEvent event, Instance<Worker> workers) {
        run(workers.stream().toList());
    }

    /** For workers that are not beans, because the settings say how many there are. */
    public void run(List<? extends Worker> workers) {
        for (Worker worker : workers) {
            ConsumerSettings settings = consumers.settings(worker.concurrency());
            watch.repeat(
                    "check the store for " + worker.group().name(),
                    Duration.ofSeconds(1),
                    () -> worker.checkStore()
                            .compose(fit -> register(worker.group()))
                            .onSuccess(registered -> startOnce(worker, settings)));
        }
        if (!workers.isEmpty()) {
            watch.repeat("repair losses", Duration.ofSeconds(3), new LostEvents(store)::repairLosses);
        }
    }

    /** At the start, as its streams may have changed, and again if a restored backup lacks it. */
    private Future<Void> register(Group group) {
        Topology known = started.contains(group.name()) ? store.topology() : store.coreTopology();
        return known.group(group.name()).isPresent()
                ? Future.succeededFuture()
                : store.addedGroups().register(group);
    }

    private void startOnce(Worker worker, ConsumerSettings settings) {
        Group group = store.topology().group(worker.group().name()).orElse(worker.group());
        if (started.add(group.name())) {
            consumers.start(Worker.consumer(store, group, worker.handlers(), committer), settings);
            LOG.infof(
                    "Reading as %s in the group %s, %d at once.",
                    settings.name(), group.name(), settings.concurrency());
        }
    }
}
