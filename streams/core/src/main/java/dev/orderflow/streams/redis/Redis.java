package dev.orderflow.streams.redis;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.redis.client.RedisClientType;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import io.vertx.redis.client.impl.ZModem;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Sends each command to the master that holds its key, over one pipelined connection for each master. Methods may be
 * called from any thread; their futures complete on the {@link EventLoop}, and fail with a {@link RedisException}.
 *
 * <p>This class never retries a command. A failed command may have run all the same, so every write must
 * be safe to repeat.
 */
public final class Redis implements AutoCloseable {
    /** The name of every connection. */
    public static final String CLIENT_NAME = "orderflow";

    private final EventLoop loop;
    private final RedisOptions options;
    private final Duration timeout;
    private final OptionalInt replicaAcks;
    private final MasterDiscovery discovery;
    private final boolean dedicated;
    private final int maxReplyBytes;
    private final Map<String, MasterConnection> masterConnections = new HashMap<>();
    private boolean closed;
    private boolean ownsVertx;

    /**
     * @param timeout how long a node may stay silent before its commands fail
     * @param replicaAcks how many replicas a durable write waits for; if empty, all that could be promoted
     */
    public Redis(Vertx vertx, RedisOptions options, Duration timeout, OptionalInt replicaAcks) {
        this.loop = new EventLoop(vertx);
        this.options = options;
        this.timeout = timeout;
        this.replicaAcks = replicaAcks;
        this.discovery = new MasterDiscovery(loop, options, timeout);
        this.dedicated = false;
        this.maxReplyBytes = Integer.MAX_VALUE;
    }

    /** For a program without Vert.x of its own. The address is such as {@code redis://user:password@host:6379}. */
    public static Redis connect(String url) {
        var options = new RedisOptions().setConnectionString(url);
        options.getNetClientOptions().setHostnameVerificationAlgorithm("HTTPS");
        var redis = new Redis(
                Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1)),
                options,
                Duration.ofSeconds(3),
                OptionalInt.empty());
        redis.ownsVertx = true;
        return redis;
    }

    private Redis(Redis shared, Duration longestBlock, int maxReplyBytes) {
        this.maxReplyBytes = maxReplyBytes;
        this.loop = shared.loop;
        this.options = shared.options;
        this.timeout = shared.timeout.plus(longestBlock);
        this.replicaAcks = shared.replicaAcks;
        this.discovery = shared.discovery;
        this.dedicated = true;
    }

    /**
     * The same Redis over connections of its own. A blocking read on the shared ones would stall everything. A reply
     * past the limit fails its command with TOOLARGE.
     */
    public Redis dedicated(Duration longestBlock, int maxReplyBytes) {
        return new Redis(this, longestBlock, maxReplyBytes);
    }

    public EventLoop loop() {
        return loop;
    }

    /** Call it on the loop. */
    public boolean isClosed() {
        return closed;
    }

    /** On a cluster, one command may name keys of only one hash tag. */
    public boolean isCluster() {
        return options.getType() == RedisClientType.CLUSTER;
    }

    /** Whether one script may change both keys. */
    public boolean isSameSlot(String key, String other) {
        return !isCluster() || ZModem.generate(key) == ZModem.generate(other);
    }

    /** Throws an IllegalArgumentException if no script can add to the next stream and acknowledge in the first. */
    public void requireSameSlot(String stream, String next) {
        if (!isSameSlot(stream, next)) {
            throw new IllegalArgumentException("The streams " + stream + " and " + next
                    + " are in different slots of the cluster, so a result cannot be added in the step that"
                    + " acknowledges its entry. Give both one hash tag, as in " + Slots.tagOf(stream) + ":results.");
        }
    }

    /** For reads, and for writes that a failover may undo without harm. A nil reply is null. */
    public Future<Response> send(String key, Request request) {
        return route(
                key, false, masterConnection -> masterConnection.connection().send(request));
    }

    public Future<Response> send(ScriptCall call) {
        return route(call.firstKey(), false, masterConnection -> masterConnection.run(call));
    }

    /** Succeeds only when the write, and whatever the reply tells of, would survive a failover. */
    public Future<Response> sendDurably(String key, Request request) {
        return route(
                key, true, masterConnection -> masterConnection.connection().send(request));
    }

    public Future<Response> sendDurably(ScriptCall call) {
        return route(call.firstKey(), true, masterConnection -> masterConnection.run(call));
    }

    public Future<List<Response>> sendToEveryMaster(Request request) {
        return loop.call(() -> discovery
                .slotMap()
                .compose(slotMap -> Futures.each(
                        slotMap.masters(),
                        master -> masterConnection(slotMap, master).connection().send(request))));
    }

    Future<List<String>> masters() {
        return loop.call(() -> discovery.slotMap().map(SlotMap::masters));
    }

    /** For any node, also a replica. Use them on the event loop, and close them. */
    Connections newConnections() {
        return new Connections(loop, options, timeout);
    }

    /** Opens a connection for Pub/Sub. On a cluster any node will do, as messages reach them all. */
    Future<Connection> openConnection() {
        return loop.call(() -> discovery.slotMap().map(slotMap -> {
            List<String> masters = slotMap.masters();
            String any = masters.get(ThreadLocalRandom.current().nextInt(masters.size()));
            return new Connection(loop, options, any, timeout);
        }));
    }

    @Override
    public void close() {
        loop.run(() -> {
            closed = true;
            List.copyOf(masterConnections.values())
                    .forEach(masterConnection -> masterConnection.connection().close("the client was closed"));
            if (!dedicated) {
                discovery.close();
            }
            if (ownsVertx) {
                loop.vertx().close();
            }
        });
    }

    private Future<Response> route(String key, boolean durable, Function<MasterConnection, Future<Response>> command) {
        return loop.call(() -> discovery.slotMap().compose(slotMap -> {
            String master = slotMap.masterOf(key);
            MasterConnection masterConnection = masterConnection(slotMap, master);
            Future<Response> reply =
                    masterConnection.readyForWrites(key).compose(ready -> command.apply(masterConnection));
            return (durable
                            ? reply.compose(sent ->
                                    awaitReplicas(master, masterConnection, key).map(sent))
                            : reply)
                    .onFailure(failure -> handleFailure(masterConnection, failure));
        }));
    }

    private Future<Void> awaitReplicas(String master, MasterConnection masterConnection, String key) {
        Future<Integer> needed =
                replicaAcks.isPresent() ? succeededFuture(replicaAcks.getAsInt()) : discovery.replicasNeeded(master);
        return needed.compose(replicas -> replicas == 0
                ? succeededFuture()
                : masterConnection.awaitReplicas(key, new MasterConnection.Wanted(replicas, replicaAcks.isEmpty())));
    }

    /**
     * ASK and TRYAGAIN are not followed. While a slot moves, its keys are split between two nodes and no script over
     * several of them can run, so callers try again until MOVED tells that the move is over.
     */
    private void handleFailure(MasterConnection masterConnection, Throwable failure) {
        if (RedisException.is(failure, "READONLY")) {
            // Behind one address, as on a hosted Redis, only a new connection finds the new master.
            masterConnection.connection().close("the node has become a replica");
        }
        if (Stream.of("READONLY", "MOVED", "CLUSTERDOWN", "NOREPLICAS")
                .anyMatch(code -> RedisException.is(failure, code))) {
            discovery.suspectStale();
        }
    }

    private MasterConnection masterConnection(SlotMap slotMap, String master) {
        if (closed) {
            throw new RedisException("the client was closed");
        }
        MasterConnection masterConnection = masterConnections.get(master);
        if (masterConnection == null || masterConnection.connection().isClosed()) {
            masterConnection = new MasterConnection(loop, master, new Connection(loop, options, master, timeout));
            masterConnection.connection().limitReplies(maxReplyBytes);
            masterConnections.put(master, masterConnection);
            dropFormerMasters(slotMap);
        }
        return masterConnection;
    }

    private void dropFormerMasters(SlotMap slotMap) {
        Map<String, MasterConnection> former = new HashMap<>(masterConnections);
        slotMap.masters().forEach(former::remove);
        masterConnections.keySet().removeAll(former.keySet());
        former.values()
                .forEach(masterConnection ->
                        loop.later(() -> masterConnection.connection().close("the node is no longer a master")));
    }
}
