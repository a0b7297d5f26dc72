package dev.orderflow.shop.store;

import static java.util.stream.Collectors.toSet;

import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Replies;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The runs of masters that have applied half of a script, as Redis does one restart after its append-only file was torn.
 * They are stored, because Redis no longer shows it once it has rewritten its file and restarted.
 */
public final class TornWrites {
    private static final String DUE = "due";

    private final Redis redis;

    public TornWrites(Redis redis) {
        this.redis = redis;
    }

    /** Their run ids. */
    public Future<Set<String>> unrepaired() {
        return currentRuns()
                .compose(runs -> write(Command.HSETNX, runs, DUE))
                .compose(noted -> redis.send(
                        StoreKeys.TORN_RUNS, Request.cmd(Command.HGETALL).arg(StoreKeys.TORN_RUNS)))
                .map(reply -> Replies.fields(reply).entrySet().stream()
                        .filter(run -> run.getValue().equals(DUE))
                        .map(Map.Entry::getKey)
                        .collect(toSet()));
    }

    public Future<?> markRepaired(Set<String> runs) {
        return write(Command.HSET, runs, "repaired");
    }

    /** Redis counts the error that it meets in such a file, a nested MULTI, as an unexpected reply. */
    private Future<List<String>> currentRuns() {
        return redis.sendToEveryMaster(Request.cmd(Command.INFO).arg("server").arg("stats"))
                .map(masters -> masters.stream()
                        .map(Replies::info)
                        .filter(info -> !info.getOrDefault("unexpected_error_replies", "0")
                                .equals("0"))
                        .map(info -> info.getOrDefault("run_id", ""))
                        .toList());
    }

    private Future<?> write(Command command, Collection<String> runs, String state) {
        return Future.all(runs.stream()
                .map(run -> redis.send(
                        StoreKeys.TORN_RUNS,
                        Request.cmd(command).arg(StoreKeys.TORN_RUNS).arg(run).arg(state)))
                .toList());
    }
}
