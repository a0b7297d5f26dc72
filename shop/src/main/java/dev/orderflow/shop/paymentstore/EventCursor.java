package dev.orderflow.shop.paymentstore;

import dev.orderflow.shop.store.Turns;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Redis;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;

/** How far Stripe's list of events has been read, by whichever payment worker had its turn. */
public final class EventCursor {
    private final Redis redis;

    public EventCursor(Redis redis) {
        this.redis = redis;
    }

    /** True for one caller in each period. */
    public Future<Boolean> takeTurn(Duration period) {
        return Turns.take(redis, PaymentKeys.EVENTS_PAUSE, period);
    }

    /** In epoch seconds, or 0 before the first reading. It blocks. */
    public long get() {
        Response second =
                EventLoop.await(redis.send(PaymentKeys.EVENTS_READ, Request.cmd(Command.GET, PaymentKeys.EVENTS_READ)));
        return second == null ? 0 : second.toLong();
    }

    /** It blocks. */
    public void set(long second) {
        EventLoop.await(redis.send(PaymentKeys.EVENTS_READ, Request.cmd(Command.SET, PaymentKeys.EVENTS_READ, second)));
    }
}
