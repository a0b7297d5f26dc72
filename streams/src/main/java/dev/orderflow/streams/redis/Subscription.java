package dev.orderflow.streams.redis;

import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Listens to Pub/Sub channels by pattern, on a connection of its own, and subscribes again when it is lost. What was
 * published in between is gone: Pub/Sub suits only news that a listener may miss.
 */
public final class Subscription implements AutoCloseable {
    private static final int MOST_SILENT_CHECKS = 3;

    private final Redis redis;
    private final String pattern;
    private final Consumer<String> listener;
    private final Runnable onSubscribed;
    private final Duty keeping;
    private @Nullable Link link;
    private int silentChecks;
    private boolean confirmed;
    private volatile boolean closed;

    /** Both are called on the loop: the listener with each message, {@code onSubscribed} when hearing starts or resumes. */
    public Subscription(Redis redis, String pattern, Consumer<String> listener, Runnable onSubscribed) {
        this.redis = redis;
        this.pattern = pattern;
        this.listener = listener;
        this.onSubscribed = onSubscribed;
        this.keeping = Duty.start(redis.loop(), "subscribe to " + pattern, Duration.ofSeconds(1), this::keepAlive);
    }

    @Override
    public void close() {
        closed = true;
        keeping.stop();
        redis.loop().run(this::hangUp);
    }

    /** Subscribing again is the heartbeat. The client would take the next message for the reply to a PING. */
    private Future<?> keepAlive() {
        Request subscribe = Request.cmd(Command.PSUBSCRIBE).arg(pattern);
        if (link != null && !link.isClosed() && silentChecks++ < MOST_SILENT_CHECKS) {
            return link.send(subscribe);
        }
        hangUp();
        return redis.openLink().compose(opened -> {
            link = opened;
            silentChecks = 0;
            confirmed = false;
            if (closed) {
                hangUp();
            }
            opened.onMessage(this::hear);
            return opened.send(subscribe);
        });
    }

    private void hear(Response push) {
        silentChecks = 0;
        if (push.size() == 4) { // pmessage, pattern, channel, message
            listener.accept(push.get(3).toString());
        } else if (!confirmed && !closed) {
            confirmed = true;
            onSubscribed.run();
        }
    }

    private void hangUp() {
        if (link != null) {
            link.close("the subscription was closed");
        }
    }
}
