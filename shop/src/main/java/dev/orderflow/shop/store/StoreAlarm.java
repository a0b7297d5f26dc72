package dev.orderflow.shop.store;

import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.topology.Partition;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Notices that Redis has been emptied, as by FLUSHALL or a start on an empty folder. An empty store would pass the
 * audit, so the store's record keeps the alarm until a backup replaces it or the owner clears it.
 */
public final class StoreAlarm {
    static final Script SET_IF_ABSENT = Script.load(StoreAlarm.class, "store/set-if-absent");
    private static final Logger LOG = Logger.getLogger(StoreAlarm.class);
    private static final String VANISHED_AT = "vanishedAt";
    private static final String PARTITIONS_MARKED = "partitionsMarked";

    private final Redis redis;

    private volatile @Nullable String loggedAlarm;

    StoreAlarm(Redis redis) {
        this.redis = redis;
    }

    /** When the store was found gone, if it has been. */
    public Future<Optional<Instant>> vanishedAt() {
        return read(VANISHED_AT).map(at -> at.map(Long::parseLong).map(Instant::ofEpochMilli));
    }

    /** Clears the alarm, when the owner chooses to go on without the lost data. Answers whether there was an alarm. */
    public Future<Boolean> clear() {
        return redis.sendDurably(
                        StoreKeys.STORE,
                        Request.cmd(Command.HDEL).arg(StoreKeys.STORE).arg(VANISHED_AT))
                .map(Response::toBoolean);
    }

    /** Call it with the record as open-store.lua has left it. */
    Future<Void> check(Map<String, String> record, List<Partition> partitions) {
        return checkPartitions(record.containsKey(PARTITIONS_MARKED), partitions)
                .compose(checked -> read(VANISHED_AT))
                .map(alarm -> {
                    if (alarm.isPresent() && !alarm.get().equals(loggedAlarm)) {
                        LOG.error(
                                "The store has vanished: Redis was emptied, or has started without its files. Restore a backup. To go on without the lost orders, call POST /admin/repair.");
                    }
                    loggedAlarm = alarm.orElse(null);
                    return null;
                });
    }

    /** On a cluster, one master can be emptied while another keeps the store's record. */
    private Future<Response> checkPartitions(boolean marked, List<Partition> partitions) {
        return Futures.each(partitions, partition -> {
                    ScriptCall mark = SET_IF_ABSENT
                            .call()
                            .key(StoreKeys.partitionMark(partition))
                            .arg(1);
                    return (marked ? redis.send(mark) : redis.sendDurably(mark)).map(Response::toBoolean);
                })
                .compose(absent -> marked && !absent.contains(true)
                        ? succeededFuture()
                        : redis.send(SET_IF_ABSENT
                                .call()
                                .key(StoreKeys.STORE)
                                .arg(marked ? VANISHED_AT : PARTITIONS_MARKED)
                                .arg(System.currentTimeMillis())));
    }

    private Future<Optional<String>> read(String field) {
        return redis.send(
                        StoreKeys.STORE,
                        Request.cmd(Command.HGET).arg(StoreKeys.STORE).arg(field))
                .map(value -> Optional.ofNullable(value).map(Response::toString));
    }
}
