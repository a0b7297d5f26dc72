package dev.orderflow.streams.redis;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.Collections;

/** A link to one master, with what takes more than one command: running a script and waiting for replicas. */
final class Node {
    private static final Script TOUCH = Script.load(Node.class, "touch-barrier");
    private static final int WAIT_MILLIS = 1_000;

    private final Link link;
    private final Batcher<Integer, String, Integer> waits;

    Node(Loop loop, Link link) {
        this.link = link;
        this.waits = new Batcher<>(
                loop,
                (replicas, keys) -> link.send(
                                Request.cmd(Command.WAIT).arg(replicas).arg(WAIT_MILLIS))
                        .map(answered -> Collections.nCopies(keys.size(), answered.toInteger())));
    }

    Link link() {
        return link;
    }

    /** A restarted or promoted node has no scripts. EVAL runs this one and teaches it to the node. */
    Future<Response> run(ScriptCall call) {
        return link.send(call.byHash())
                .recover(failure ->
                        RedisException.is(failure, "NOSCRIPT") ? link.send(call.bySource()) : failedFuture(failure));
    }

    /**
     * Completes when replicas hold all that this node has done so far. WAIT covers only the writes of its own
     * connection, and a repeated call writes nothing although the first may not have reached a replica. The fresh write
     * before the WAIT, to the key {@code barrier:<tag>}, covers both.
     */
    Future<Void> awaitReplicas(String key, int replicas) {
        return run(TOUCH.call().key("barrier:" + Slots.tagOf(key)))
                .compose(touched -> waits.submit(replicas, key))
                .compose(answered -> answered >= replicas
                        ? succeededFuture()
                        : failedFuture(new RedisException(
                                "NOREPLICAS " + answered + " of " + replicas + " replicas confirmed the write")));
    }
}
