package dev.orderflow.shop.store;

import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.streams.redis.Redis;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.time.Duration;

/** Lets one process at a time do something, by a key that expires. */
public final class Turns {
    private Turns() {}

    /** True if the key was free. It is then taken for this long, or until it is deleted. */
    public static Future<Boolean> take(Redis redis, String key, Duration length) {
        long millis = length.toMillis();
        return redis.sendDurably(key, Request.cmd(Command.SET, key, "1", "NX", "PX", millis))
                .compose(taken -> taken != null
                        ? succeededFuture(true)
                        // Shortens a turn that began with a greater length, or before the clock was set back.
                        : redis.send(key, Request.cmd(Command.PEXPIRE, key, millis, "LT"))
                                .map(false));
    }
}
