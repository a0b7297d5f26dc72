package dev.orderflow.shop.store;

import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.topology.Group;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The groups that {@link Streams} does not list, such as those of webhook endpoints. Each is a field of the store's
 * record, which every service reads once a second. Only its own worker creates such a group in the streams, so no other
 * service can bring back one that was retired.
 */
public final class AddedGroups {
    private static final Script REGISTER = Script.load(AddedGroups.class, "store/register-group");
    private static final String FIELD = "group:";
    private static final Pattern SINCE_AND_STREAMS = Pattern.compile("(\\d{1,15}) (.+)");

    private final Redis redis;
    private volatile List<Group> groups = List.of();

    AddedGroups(Redis redis) {
        this.redis = redis;
    }

    public List<Group> list() {
        return groups;
    }

    /** A group that is registered already gets these streams, and keeps the time from which it reads. */
    public Future<Void> register(Group group) {
        return register(group, InstantSource.system());
    }

    Future<Void> register(Group group, InstantSource ownClock) {
        return byRedisClock(group.since(), ownClock)
                .compose(since -> redis.sendDurably(REGISTER.call()
                        .key(StoreKeys.STORE)
                        .arg(FIELD + group.name())
                        .arg(since)
                        .arg(String.join(" ", group.streams()))))
                .map(Replies::fields)
                .onSuccess(this::read)
                .mapEmpty();
    }

    /** Answers whether it was registered. */
    public Future<Boolean> forget(String name) {
        return redis.sendDurably(
                        StoreKeys.STORE,
                        Request.cmd(Command.HDEL).arg(StoreKeys.STORE).arg(FIELD + name))
                .onSuccess(forgotten -> groups = groups.stream()
                        .filter(group -> !group.name().equals(name))
                        .toList())
                .map(Response::toBoolean);
    }

    /** In ms. Entries and orders have Redis's times. A slow reply makes the result earlier, so no event is missed. */
    private Future<Long> byRedisClock(Instant time, InstantSource ownClock) {
        if (time.equals(Instant.EPOCH)) {
            return Future.succeededFuture(0L);
        }
        return redis.send(StoreKeys.STORE, Request.cmd(Command.TIME)).map(now -> {
            long redisNow = now.get(0).toLong() * 1_000 + now.get(1).toLong() / 1_000;
            return Math.max(0, redisNow - (ownClock.millis() - time.toEpochMilli()));
        });
    }

    void read(Map<String, String> record) {
        List<Group> found = new ArrayList<>();
        new TreeMap<>(record).forEach((field, value) -> {
            Matcher parts = SINCE_AND_STREAMS.matcher(value);
            if (field.startsWith(FIELD) && parts.matches()) {
                found.add(new Group(
                        field.substring(FIELD.length()),
                        List.of(parts.group(2).split(" ", -1)),
                        Instant.ofEpochMilli(Long.parseLong(parts.group(1)))));
            }
        });
        groups = List.copyOf(found);
    }
}
