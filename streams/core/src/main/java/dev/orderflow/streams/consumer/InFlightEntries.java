package dev.orderflow.streams.consumer;

import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.streams.entry.EntrySize;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The entries that a consumer holds, and which of them run next. It is touched on the loop only. */
final class InFlightEntries {
    /**
     * An entry abandoned this often runs with nothing beside it, so that only it can be the cause of the next crash.
     */
    static final int RUN_ALONE_AFTER = 3;

    /** An entry that is one crash short of running alone runs with at most this many entries at once. */
    private static final int SMALL_BATCH = 32;

    /** Running entries take several times their own size in the heap. */
    private static final long MAX_BYTES_RUNNING = 8L * EntrySize.MAX_BYTES;

    /** Well within what one reply to a read may hold. */
    private static final long MAX_BYTES_AHEAD = EntrySize.MAX_BYTES;

    private final int slots;
    private final ReadAhead readAhead = new ReadAhead();
    private final Function<Delivery, Future<?>> run;
    private final Map<StreamPartition, Map<String, Delivery>> held = new HashMap<>();
    private final Deque<Delivery> reclaimed = new ArrayDeque<>();
    private final Deque<Delivery> fresh = new ArrayDeque<>();
    private final Promise<Void> drained = Promise.promise();
    private Promise<Void> roomMade = Promise.promise();
    /** How many more entries the handler has asked for. */
    private long demand;

    private int slotsInUse;
    private long bytesRunning;
    private long lastSize = 1;
    private boolean starting;
    private boolean draining;

    /** The future from {@code run} completes when the entry has been committed or given up. */
    InFlightEntries(int slots, long demand, Function<Delivery, Future<?>> run) {
        this.slots = slots;
        this.demand = demand;
        this.run = run;
    }

    /** Returns false if the entry is in flight already. */
    boolean take(Delivery delivery) {
        if (heldFrom(delivery.streamPartition()).putIfAbsent(delivery.id(), delivery) != null) {
            return false;
        }
        lastSize = Math.max(1, delivery.size);
        (delivery.reclaimed ? reclaimed : fresh).add(delivery);
        startWhatFits();
        return true;
    }

    /** Forgets an entry that another consumer has taken, unless it has started: then its commit will be refused. */
    void giveUp(Delivery delivery) {
        if (reclaimed.remove(delivery) || fresh.remove(delivery)) {
            heldFrom(delivery.streamPartition()).remove(delivery.id());
            startWhatFits();
        }
    }

    /** Forgets all that has not started, and returns it. */
    List<Delivery> dropWaiting() {
        List<Delivery> waiting =
                Stream.concat(reclaimed.stream(), fresh.stream()).toList();
        reclaimed.clear();
        fresh.clear();
        waiting.forEach(delivery -> heldFrom(delivery.streamPartition()).remove(delivery.id()));
        return waiting;
    }

    List<Delivery> all() {
        return held.values().stream().flatMap(byId -> byId.values().stream()).toList();
    }

    void request(int entries) {
        demand += entries;
        startWhatFits();
    }

    /** How many more entries to read: those that could start now, and those that soon can. */
    int room() {
        int waiting = reclaimed.size() + fresh.size();
        // If the handler now turns slow, what was read ahead is no more than one further turn for each slot.
        long ahead = Math.min(readAhead.entries(System.nanoTime()), Math.min(slots, MAX_BYTES_AHEAD / lastSize));
        long wanted = Math.min(slots - slotsInUse, demand) + ahead;
        return waiting > ahead / 2 ? 0 : (int) Math.max(0, wanted - waiting);
    }

    Future<Void> whenRoom() {
        return room() > 0 || draining ? succeededFuture() : roomMade.future();
    }

    /** Starts nothing more. Completes when all that had started is committed. */
    Future<Void> drain() {
        draining = true;
        startWhatFits();
        return drained.future();
    }

    private void startWhatFits() {
        if (starting) {
            return; // an entry finished within its own start, and the loop below is still going
        }
        starting = true;
        while (!draining && demand > 0) {
            Deque<Delivery> queue = reclaimed.isEmpty() ? fresh : reclaimed;
            if (queue.isEmpty() || !fits(queue.element())) {
                break;
            }
            start(queue.remove());
        }
        starting = false;
        if (draining && slotsInUse == 0) {
            drained.tryComplete();
        }
        if (room() > 0 || draining) {
            Promise<Void> waiting = roomMade;
            roomMade = Promise.promise();
            waiting.complete();
        }
    }

    private boolean fits(Delivery delivery) {
        return slotsInUse == 0
                || (slotsInUse + slotsNeeded(delivery) <= slots && bytesRunning + delivery.size <= MAX_BYTES_RUNNING);
    }

    private void start(Delivery delivery) {
        long startedAt = System.nanoTime();
        demand--;
        slotsInUse += slotsNeeded(delivery);
        bytesRunning += delivery.size;
        run.apply(delivery).onComplete(finished -> {
            slotsInUse -= slotsNeeded(delivery);
            bytesRunning -= delivery.size;
            if (!delivery.reachedHandler) {
                demand++;
            }
            readAhead.noteFinished(startedAt, System.nanoTime());
            heldFrom(delivery.streamPartition()).remove(delivery.id());
            startWhatFits();
        });
    }

    /** An entry that was running during a crash is retried with fewer others, to find the one that causes it. */
    private int slotsNeeded(Delivery delivery) {
        if (delivery.abandoned >= RUN_ALONE_AFTER) {
            return slots;
        }
        return delivery.abandoned == RUN_ALONE_AFTER - 1 ? Math.max(1, slots / SMALL_BATCH) : 1;
    }

    private Map<String, Delivery> heldFrom(StreamPartition streamPartition) {
        return held.computeIfAbsent(streamPartition, first -> new HashMap<>());
    }
}
