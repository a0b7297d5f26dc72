package dev.orderflow.shop.store;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.orderflow.shop.domain.OrderIds;
import dev.orderflow.streams.admin.StreamInspector;
import dev.orderflow.streams.deadletter.DeadLetters;
import dev.orderflow.streams.redis.Digests;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.RedisException;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.repair.UnfinishedSubjects;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.topology.Topology;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A shop's data in one Redis. Until {@link #open} has succeeded, whatever needs the partitions fails with a
 * {@link RedisException}, just as it does while Redis is away.
 */
public final class Store {
    /** Raise this, and add a migration, whenever stored data changes its meaning. */
    public static final int FORMAT = 2;

    private static final int DEFAULT_PARTITIONS = 8;
    private static final Script OPEN = Script.load(Store.class, "store/open-store");

    /** The store has an earlier format, or its migration has not ended. */
    public static final class MigrationDue extends RuntimeException {
        private static final long serialVersionUID = 1;

        MigrationDue() {
            super("The store is being migrated to format " + FORMAT + ".", null, false, false);
        }
    }

    private record Opened(Topology topology, String salt, String id) {}

    private final Redis redis;
    private final OptionalInt wantedPartitions;
    private final boolean forMigration;
    private final StoreAlarm alarm;
    private final AddedGroups addedGroups;
    private volatile @Nullable Opened opened;

    /** If {@code wantedPartitions} is empty, the store's own number is taken. */
    public Store(Redis redis, OptionalInt wantedPartitions) {
        this(redis, wantedPartitions, false);
    }

    private Store(Redis redis, OptionalInt wantedPartitions, boolean forMigration) {
        this.redis = redis;
        this.wantedPartitions = wantedPartitions;
        this.forMigration = forMigration;
        this.alarm = new StoreAlarm(redis);
        this.addedGroups = new AddedGroups(redis);
    }

    /** The same store, which opens although its migration is under way. */
    public Store forMigration() {
        return new Store(redis, wantedPartitions, true);
    }

    /**
     * Reads the store's record, or writes it if there is none, and creates the core streams and groups. Calling it again
     * notices a Redis that has been emptied, and fails with {@link UnfitStore} if Redis now holds another store.
     */
    public Future<Void> open() {
        Opened known = opened;
        List<Partition> proposed = known != null
                ? known.topology().partitions()
                : Partition.spread(wantedPartitions.orElse(DEFAULT_PARTITIONS));
        ScriptCall call = OPEN.call()
                .key(StoreKeys.STORE)
                .arg(FORMAT)
                .arg(proposed.size())
                .arg(proposed.stream().map(Partition::tag).collect(Collectors.joining(" ")))
                .arg(known != null ? known.salt() : UUID.randomUUID().toString())
                .arg(known != null ? 1 : 0);
        return (known == null ? redis.sendDurably(call) : redis.send(call))
                .map(Replies::fields)
                .compose(record -> {
                    Opened found = accept(record);
                    addedGroups.read(record);
                    return alarm.check(record, found.topology().partitions()).compose(checked -> {
                        if (known != null && !known.equals(found)) {
                            throw new UnfitStore(
                                    "Redis now holds another store than the one this service opened. Start the service again.");
                        }
                        return found.topology().create(redis).onSuccess(created -> opened = found);
                    });
                });
    }

    /** Much cheaper than {@link #open}, which it calls only if the store's record is not as it was. */
    public Future<Void> checkStillThere() {
        String salt = opened().salt();
        return redis.send(StoreKeys.STORE, Request.cmd(Command.HGETALL).arg(StoreKeys.STORE))
                .map(Replies::fields)
                .onSuccess(addedGroups::read)
                .compose(record ->
                        Integer.toString(FORMAT).equals(record.get("format")) && salt.equals(record.get("salt"))
                                ? succeededFuture()
                                : open());
    }

    /** For writes that need no partition: they too must wait until Redis has been found fit. */
    public void requireOpen() {
        opened();
    }

    public Redis redis() {
        return redis;
    }

    public StoreAlarm alarm() {
        return alarm;
    }

    /** Tells this store from others on the same Redis. It is no secret. */
    public String id() {
        return opened().id();
    }

    public AddedGroups addedGroups() {
        return addedGroups;
    }

    /** With the added groups, so it can change while the service runs. */
    public Topology topology() {
        return coreTopology().with(addedGroups.list());
    }

    /** Only the groups that an order can wait for. */
    public Topology coreTopology() {
        return opened().topology();
    }

    public DeadLetters deadLetters() {
        return new DeadLetters(redis, topology());
    }

    public StreamInspector inspector() {
        return new StreamInspector(redis, topology());
    }

    public UnfinishedSubjects unfinishedOrders(Partition partition) {
        return new UnfinishedSubjects(redis, topology(), partition, Streams.ORDER_ID);
    }

    public List<Partition> partitions() {
        return coreTopology().partitions();
    }

    public Partition partitionOf(String orderId) {
        return partitions().get(OrderIds.partition(orderId, partitions().size()));
    }

    /**
     * The same key gives the same id, which makes an order its own deduplication record. The store's salt keeps two
     * shops on one Stripe account apart, and ids from being guessed.
     */
    public String orderIdFor(String idempotencyKey) {
        return OrderIds.of(Digests.sha256(opened().salt() + idempotencyKey));
    }

    private Opened accept(Map<String, String> record) {
        int format = Integer.parseInt(record.getOrDefault("format", ""));
        if (format > FORMAT) {
            throw new UnfitStore("This store has format " + format + ", and this version of Orderflow reads " + FORMAT
                    + ". Run the version that wrote it, or a later one.");
        }
        List<String> tags = List.of(record.getOrDefault("tags", "").split(" ", -1));
        if (wantedPartitions.orElse(tags.size()) != tags.size()) {
            throw new UnfitStore("ORDERFLOW_PARTITIONS is " + wantedPartitions.getAsInt()
                    + ", but this store was created with " + tags.size() + ", and the number cannot change. Unset it.");
        }
        if (!forMigration && (format < FORMAT || record.containsKey(MigrationRecord.PROGRESS))) {
            throw opened == null
                    ? new MigrationDue()
                    : new UnfitStore("Redis now holds a store of an earlier format. Start the service again.");
        }
        List<Partition> partitions = IntStream.range(0, tags.size())
                .mapToObj(index -> new Partition(index, tags.get(index)))
                .toList();
        String salt = requireNonNull(record.get("salt"));
        return new Opened(
                new Topology(partitions, Streams.GROUPS), salt, HexFormat.of().formatHex(Digests.sha256(salt), 0, 6));
    }

    private Opened opened() {
        Opened known = opened;
        if (known == null) {
            throw new RedisException("not reached since this service started");
        }
        return known;
    }
}
