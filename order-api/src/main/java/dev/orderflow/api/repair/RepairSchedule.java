package dev.orderflow.api.repair;

import dev.orderflow.shop.service.StoreWatch;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.store.TornWrites;
import dev.orderflow.streams.quarkus.BadSetting;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.RateLimitedLog;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Repairs orders in the background: slowly and for ever, and at full speed after Redis has applied half a script. */
@Singleton
final class RepairSchedule {
    /** A search pauses this many times as long as it works, so a large store takes longer and costs no more. */
    private static final int PAUSE_PER_WORK = 50;

    private static final Duration CHECK_EVERY = Duration.ofSeconds(1);
    private static final RateLimitedLog LOG = new RateLimitedLog(RepairSchedule.class);

    private final TornWrites tornWrites;
    private final Repair repair;
    private final Duration pause;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "repair"));
    private volatile boolean tornWriteSeen;

    private long searchedAt = System.nanoTime();
    private long resumedAt;

    RepairSchedule(Store store, Repair repair, RepairSettings settings) {
        BadSetting.unless(
                settings.repairEvery().compareTo(CHECK_EVERY) >= 0, "ORDERFLOW_REPAIR_EVERY must be at least 1s.");
        this.tornWrites = new TornWrites(store.redis());
        this.repair = repair;
        this.pause = settings.repairEvery();
    }

    void start(@Observes StartupEvent event, StoreWatch watch) {
        watch.repeat(
                "look for torn writes",
                CHECK_EVERY.multipliedBy(2),
                () -> tornWrites.unrepaired().onSuccess(runs -> tornWriteSeen = !runs.isEmpty()));
        watch.opened().onSuccess(opened -> {
            var unused =
                    thread.scheduleWithFixedDelay(this::runWhatIsDue, 0, CHECK_EVERY.toMillis(), TimeUnit.MILLISECONDS);
        });
    }

    void stop(@Observes ShutdownEvent event) {
        thread.shutdownNow();
    }

    private void runWhatIsDue() {
        try {
            if (repairTornWrites() || System.nanoTime() - searchedAt < pause.toNanos()) {
                return;
            }
            resumedAt = System.nanoTime();
            try {
                repair.orders(this::pauseAfterPage);
            } finally {
                searchedAt = System.nanoTime();
            }
        } catch (CancellationException interrupted) {
            // The service is stopping, or a torn write comes first.
        } catch (RuntimeException failure) {
            LOG.warn("repair", "Could not search for stuck orders, and will try again: " + failure);
        }
    }

    private boolean repairTornWrites() {
        Set<String> runs = tornWriteSeen ? EventLoop.await(tornWrites.unrepaired()) : Set.of();
        if (runs.isEmpty()) {
            return false;
        }
        LOG.warn("torn", "Redis has applied half a script from a torn append-only file. Repairing the store.");
        repair.ordersAndCounts();
        EventLoop.await(tornWrites.markRepaired(runs));
        return true;
    }

    private void pauseAfterPage() {
        long worked = System.nanoTime() - resumedAt;
        // A page that waited for a frozen Redis is no reason to pause for minutes.
        LockSupport.parkNanos(Math.min(worked * PAUSE_PER_WORK, TimeUnit.SECONDS.toNanos(2)));
        if (thread.isShutdown() || tornWriteSeen) {
            throw new CancellationException();
        }
        resumedAt = System.nanoTime();
    }
}
