package dev.orderflow.shop.store;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.RedisException;
import dev.orderflow.streams.redis.Replies;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;

/**
 * Finds a forbidden command before an order does. Redis does not undo the writes of a script that is refused halfway.
 */
final class RedisRights {
    /** Sent whole, as a script call goes to one master only and rights are set on each. */
    private static final String LIST_MISSING = read("/lua/store/list-missing-rights.lua");

    private RedisRights() {}

    /** Fails with {@link UnfitStore} if any master would refuse something that Orderflow needs. */
    static Future<?> check(Redis redis) {
        Request listMissing = Request.cmd(Command.EVAL).arg(LIST_MISSING).arg(0);
        return redis.sendToEveryMaster(listMissing).compose(masters -> {
            List<String> missing = masters.stream()
                    .flatMap(master -> Replies.strings(master).stream())
                    .distinct()
                    .toList();
            return missing.isEmpty() ? checkWait(redis) : failedFuture(lacking(String.join(" ", missing)));
        });
    }

    static UnfitStore lacking(String rights) {
        return new UnfitStore("The Redis user lacks a right that Orderflow needs: " + rights
                + ". docs/redis.md has an ACL line with all of them.");
    }

    /** WAIT is needed only where replicas must confirm a write. A durable command shows whether they must. */
    private static Future<?> checkWait(Redis redis) {
        return redis.sendToEveryMaster(Request.cmd(Command.WAIT).arg(0).arg(1))
                .<Void>mapEmpty()
                .recover(failure -> refusesWait(failure)
                        ? redis.sendDurably(
                                        StoreKeys.STORE,
                                        Request.cmd(Command.EXISTS).arg(StoreKeys.STORE))
                                .mapEmpty()
                        : succeededFuture())
                .recover(failure -> failedFuture(refusesWait(failure) ? withoutWait(failure) : failure));
    }

    private static boolean refusesWait(Throwable failure) {
        return (RedisException.is(failure, "ERR unknown") || RedisException.is(failure, "NOPERM"))
                && String.valueOf(failure.getMessage()).toLowerCase(Locale.ROOT).contains("wait");
    }

    private static UnfitStore withoutWait(Throwable refusal) {
        return new UnfitStore(
                "This Redis refuses WAIT, so its replicas cannot confirm an order (" + refusal.getMessage()
                        + "). Allow WAIT. If you cannot, and accept that a failover may lose orders, set"
                        + " ORDERFLOW_REPLICA_ACKS=0.");
    }

    private static String read(String resource) {
        try (InputStream file = requireNonNull(RedisRights.class.getResourceAsStream(resource))) {
            return new String(file.readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
