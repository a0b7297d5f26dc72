package dev.orderflow.streams.consumer;

import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.PeriodicTask;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.retry.DueRetries;
import dev.orderflow.streams.topology.Group;
import dev.orderflow.streams.topology.Topology;
import dev.orderflow.streams.trim.Trimmer;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One consumer of a group, across all the group's streams and partitions.
 *
 * <p>{@link EntryReader}s and the {@link Reclaimer} add entries to the {@link InFlightEntries}. The {@link EntryRunner}
 * calls the handler for each, and the {@link OutcomeCommitter} commits what it returns. Meanwhile the
 * {@link LeaseRenewer} keeps other consumers from taking the entry over.
 */
public final class GroupConsumer {
    /** Far longer than any read may take, even from a frozen Redis. */
    private static final Duration STUCK_AFTER = Duration.ofSeconds(60);

    private static final Duration TRIM_EVERY = Duration.ofSeconds(3);
    private static final Duration RELEASE_RETRIES_EVERY = Duration.ofMillis(500);

    private final Redis redis;
    private final EventLoop loop;
    private final Topology topology;
    private final ConsumerSettings settings;
    private final List<StreamPartition> streamPartitions = new ArrayList<>();
    private final EntryRunner runner;
    private final InFlightEntries inFlight;
    private final LeaseRenewer leases;
    private final DepartedConsumers departed;
    private final List<EntryReader> readers;
    private final List<PeriodicTask> untilDraining = new ArrayList<>();
    private final List<PeriodicTask> untilStopped = new ArrayList<>();
    private final Promise<Void> started = Promise.promise();
    private volatile long loopSeenAt = System.nanoTime();

    /**
     * Replicas of one program share a group, and each entry goes to one of them. Different programs never share one.
     */
    public static ConsumerBuilder builder(Redis redis, String group) {
        return new ConsumerBuilder(redis, group);
    }

    GroupConsumer(ConsumerBuilder builder) {
        this.redis = builder.redis;
        this.loop = redis.loop();
        this.topology = builder.topology();
        this.settings = builder.settings;
        Group group = builder.group();
        for (String stream : group.allStreams()) {
            EntryMeters meters = EntryMeters.of(builder.telemetry.meters(), stream, group);
            topology.partitions()
                    .forEach(partition ->
                            streamPartitions.add(new StreamPartition(group, settings, stream, partition, meters)));
        }
        this.runner = new EntryRunner(builder);
        this.inFlight = new InFlightEntries(settings.concurrency(), builder.initialDemand, runner::run);
        this.leases = new LeaseRenewer(redis, inFlight);
        this.departed = new DepartedConsumers(redis, settings.claimIdle());
        // One read can cover every partition, except on a cluster, where its keys must share a slot.
        Collection<List<StreamPartition>> readTogether = redis.isCluster() ? byPartition() : List.of(streamPartitions);
        this.readers = readTogether.stream()
                .map(some -> new EntryReader(redis, some, readTogether.size(), inFlight, () -> topology.create(redis)))
                .toList();
    }

    /** If Redis is away, the readers create the group once it is back. */
    void start() {
        loop.call(() -> topology.create(redis)).onComplete(either -> {
            readers.forEach(EntryReader::start);
            startPeriodicTasks();
            started.complete();
        });
    }

    /**
     * Stops reading, hands back at once what has not started, lets the rest finish and commit for up to {@code drain},
     * hands back whatever is left, and leaves the group. Redis must stay open until the future completes.
     */
    public Future<Void> stop(Duration drain) {
        return started.future()
                .compose(running -> loop.call(() -> {
                    untilDraining.forEach(PeriodicTask::stop);
                    Future<?> lastReads = Futures.each(readers, EntryReader::stop);
                    Future<Void> drained = inFlight.drain();
                    Future<?> handedBack = leases.handBack(inFlight.dropWaiting())
                            .transform(either -> lastReads)
                            .transform(either -> leases.handBack(inFlight.dropWaiting()));
                    return Future.any(Future.join(drained, handedBack).otherwiseEmpty(), loop.sleep(drain))
                            .transform(either -> leave());
                }));
    }

    /** Lets a consumer that was built {@code onDemand} call its handler for so many more entries. */
    public void request(int entries) {
        loop.run(() -> inFlight.request(entries));
    }

    /** False only if a restart would help. It stays true while Redis is unreachable. May be called from any thread. */
    public boolean isAlive() {
        return System.nanoTime() - loopSeenAt < STUCK_AFTER.toNanos()
                && readers.stream().noneMatch(reader -> reader.isStuck(STUCK_AFTER));
    }

    private void startPeriodicTasks() {
        untilStopped.add(PeriodicTask.start(loop, "renew leases", LeaseRenewer.RENEW_EVERY, () -> {
            loopSeenAt = System.nanoTime();
            runner.enforceDeadline();
            leases.renew();
            return succeededFuture();
        }));
        var reclaimer = new Reclaimer(redis, inFlight, settings.claimIdle());
        // Each partition has tasks of its own, so that a master that does not answer delays no other master's
        // partitions.
        for (List<StreamPartition> partition : byPartition()) {
            List<StreamPartition> retries =
                    partition.stream().filter(StreamPartition::carriesRetries).toList();
            repeat("reclaim entries", Reclaimer.SWEEP_EVERY, partition, reclaimer::sweep);
            repeat(
                    "release retries",
                    RELEASE_RETRIES_EVERY,
                    retries,
                    streamPartition -> DueRetries.release(redis, streamPartition.group, streamPartition.partition()));
            repeat(
                    "trim",
                    TRIM_EVERY,
                    partition,
                    streamPartition -> Future.join(trim(streamPartition), departed.remove(streamPartition))
                            .mapEmpty());
        }
    }

    private Future<?> trim(StreamPartition streamPartition) {
        return Trimmer.trim(
                        redis,
                        streamPartition.stream,
                        streamPartition.partition(),
                        streamPartition.group.name(),
                        streamPartition.carriesRetries() ? 0 : settings.keep())
                .onSuccess(counts -> {
                    streamPartition.meters.trimmed().increment(counts.trimmed());
                    streamPartition.meters.lost().increment(counts.lost());
                });
    }

    private Future<Void> leave() {
        untilStopped.forEach(PeriodicTask::stop);
        runner.stop();
        return leases.handBack(inFlight.all())
                .compose(handedBack -> Futures.each(streamPartitions, departed::leave))
                .mapEmpty();
    }

    private void repeat(
            String name, Duration pause, List<StreamPartition> some, Function<StreamPartition, Future<Void>> task) {
        untilDraining.add(PeriodicTask.start(loop, name, pause, () -> Futures.each(some, task)));
    }

    private Collection<List<StreamPartition>> byPartition() {
        return streamPartitions.stream()
                .collect(Collectors.groupingBy(StreamPartition::partition))
                .values();
    }
}
