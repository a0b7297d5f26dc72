package dev.orderflow.shop.store;

import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads large hashes in pages small enough that Redis never pauses. Every method blocks. */
public final class Hashes {
    public static final int PAGE = 250;

    private static final Script REPLACE = Script.load(Hashes.class, "store/replace-field");

    private Hashes() {}

    /** The value of each field, or "". */
    public static List<String> values(Redis redis, String key, List<String> fields) {
        Request get = Request.cmd(Command.HMGET).arg(key);
        fields.forEach(get::arg);
        return fields.isEmpty()
                ? List.of()
                : Replies.list(EventLoop.await(redis.send(key, get)), value -> Objects.toString(value, ""));
    }

    /** False if the field is no longer as it was read. An audit that is running goes on seeing the old value. */
    public static boolean replace(Redis redis, String key, String snapshot, String field, String read, String value) {
        return EventLoop.await(
                        redis.sendDurably(REPLACE.call().key(key).key(snapshot).args(List.of(field, read, value))))
                .toBoolean();
    }

    /** Visits pages of the names of the fields, for as long as the visitor answers true. */
    public static void eachPageOfFields(Redis redis, String key, Predicate<Set<String>> visit) {
        String cursor = "0";
        Response page;
        do {
            page = EventLoop.await(redis.send(
                    key,
                    Request.cmd(Command.HSCAN).arg(key).arg(cursor).arg("COUNT").arg(PAGE)));
            cursor = page.get(0).toString();
        } while (visit.test(Replies.fields(page.get(1)).keySet()) && !cursor.equals("0"));
    }

    /** Those of the keys that exist and have another type than this one. */
    public static List<String> notOfType(Redis redis, String type, String... keys) {
        return Stream.of(keys)
                .filter(key -> !List.of(type, "none")
                        .contains(EventLoop.await(redis.send(
                                        key, Request.cmd(Command.TYPE).arg(key)))
                                .toString()))
                .toList();
    }
}
