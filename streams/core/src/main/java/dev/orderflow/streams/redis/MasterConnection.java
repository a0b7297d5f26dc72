package dev.orderflow.streams.redis;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A connection to one master, with what takes more than one command: making its append-only file safe to write to,
 * running a script and waiting for replicas.
 */
final class MasterConnection {
    private static final Script TOUCH = Script.load(MasterConnection.class, "streams/touch-barrier");
    private static final Script CLOSE_TRANSACTION = Script.load(MasterConnection.class, "streams/close-transaction");
    private static final int WAIT_MILLIS = 1_000;

    /** @param orAllAttached whether to wait for more, if more replicas confirm writes by now */
    record Wanted(int replicas, boolean orAllAttached) {}

    private final Connection connection;
    private final String master;
    private final Batcher<Wanted, String, Boolean> waits;
    private @Nullable Future<Void> transactionClosed;

    MasterConnection(EventLoop loop, String master, Connection connection) {
        this.master = master;
        this.connection = connection;
        this.waits = new Batcher<>(
                loop, (wanted, keys) -> await(wanted).map(done -> Collections.nCopies(keys.size(), true)));
    }

    Connection connection() {
        return connection;
    }

    /**
     * Comes before every command. A server that was killed while it appended a script's writes starts with an open
     * MULTI in its file, and its next start drops every later write unless an EXEC has followed. So each new connection
     * first causes an EXEC. If the server refuses that write, the command goes ahead, since it may be a read, and the
     * next command tries again.
     */
    Future<Void> readyForWrites(String key) {
        if (transactionClosed == null || transactionClosed.failed()) {
            transactionClosed = connection
                    .send(CLOSE_TRANSACTION.call().key(barrier(key)).bySource())
                    .compose(closed -> rewriteFileOnce());
        }
        return transactionClosed.succeeded()
                ? transactionClosed
                : transactionClosed.recover(failure -> connection.isClosed() || RedisException.is(failure, "LOADING")
                        ? failedFuture(failure)
                        : succeededFuture());
    }

    /**
     * At the next start, that EXEC would apply the first part of the torn script. A rewrite of the file removes it. It
     * must follow the EXEC: a server that is killed while it rewrites a file with an open MULTI does not start again.
     * A replica needs none, because it copies its master's data after a start and then rewrites its file by itself.
     */
    private Future<Void> rewriteFileOnce() {
        return connection
                .send(Request.cmd(Command.INFO).arg("persistence"))
                .compose(reply -> {
                    Map<String, String> info = Replies.info(reply);
                    return "1".equals(info.get("aof_enabled")) && "0".equals(info.get("aof_rewrites"))
                            ? connection.send(Request.cmd(Command.BGREWRITEAOF)).<Void>mapEmpty()
                            : Future.<Void>succeededFuture();
                })
                // It is forbidden on most hosted servers, and another service may have asked first.
                .otherwiseEmpty();
    }

    /** A restarted or promoted node has no scripts. EVAL runs this one and caches it on the node. */
    Future<Response> run(ScriptCall call) {
        return connection
                .send(call.byHash())
                .recover(failure -> RedisException.is(failure, "NOSCRIPT")
                        ? connection.send(call.bySource())
                        : failedFuture(failure));
    }

    /**
     * Completes when replicas hold all that this node has done so far. WAIT covers only the writes of its own
     * connection, and a repeated call writes nothing although the first may not have reached a replica. The fresh write
     * before the WAIT, to the key {@code barrier:<tag>}, covers both.
     */
    Future<Void> awaitReplicas(String key, Wanted wanted) {
        return run(TOUCH.call().key(barrier(key)))
                .compose(touched -> waits.submit(wanted, key))
                .mapEmpty();
    }

    /**
     * A replica that has joined since the last count could confirm in the place of one that is cut off. So the master
     * is asked for its replicas right behind the WAIT.
     */
    private Future<Integer> await(Wanted wanted) {
        Future<Integer> confirmed = await(wanted.replicas());
        if (!wanted.orAllAttached()) {
            return confirmed;
        }
        Future<List<AttachedReplica>> attached = AttachedReplica.of(connection, master);
        return confirmed.compose(answered -> attached.compose(replicas -> {
            int now = (int)
                    replicas.stream().filter(AttachedReplica::confirmsWrites).count();
            return now > answered ? await(now) : confirmed;
        }));
    }

    private Future<Integer> await(int replicas) {
        return connection
                .send(Request.cmd(Command.WAIT).arg(replicas).arg(WAIT_MILLIS))
                .map(Response::toInteger)
                .compose(answered -> answered >= replicas
                        ? succeededFuture(answered)
                        : failedFuture(new RedisException(
                                "NOREPLICAS " + answered + " of " + replicas + " replicas confirmed the write")));
    }

    private static String barrier(String key) {
        return "barrier:" + Slots.tagOf(key);
    }
}
