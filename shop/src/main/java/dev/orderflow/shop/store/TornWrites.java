package dev.orderflow.shop.store;

import static java.util.stream.Collectors.toSet;

import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Replies;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The runs of masters that have applied half of a script, as Redis does one restart after its append-only file was torn.
 * They are stored, because Redis no longer shows it once it has rewritten its file and restarted.
 */
public final class TornWrites {
    private static final String REPAIRED = ":repaired";

    private final Redis redis;

    /** Each is stored again at every call until it is repaired, as a failover can undo the write. */
    private final Set<String> seen = ConcurrentHashMap.newKeySet();

    public TornWrites(Redis redis) {
        this.redis = redis;
    }

    /** Stores each such run that Redis shows now, and gives the ids of all that have not been repaired. */
    public Future<Set<String>> unrepaired() {
        return currentRuns()
                .compose(runs -> {
                    seen.addAll(runs);
                    return Futures.each(List.copyOf(seen), this::store);
                })
                .compose(stored -> redis.send(
                        StoreKeys.TORN_RUNS, Request.cmd(Command.HKEYS).arg(StoreKeys.TORN_RUNS)))
                .map(Replies::strings)
                .map(fields -> fields.stream()
                        .filter(field -> !field.endsWith(REPAIRED) && !fields.contains(field + REPAIRED))
                        .collect(toSet()));
    }

    public Future<?> markRepaired(Set<String> runs) {
        return Futures.each(List.copyOf(runs), run -> store(run + REPAIRED)).onSuccess(stored -> seen.removeAll(runs));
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

    private Future<Response> store(String field) {
        return redis.send(StoreAlarm.SET_IF_ABSENT
                .call()
                .key(StoreKeys.TORN_RUNS)
                .arg(field)
                .arg(System.currentTimeMillis()));
    }
}
