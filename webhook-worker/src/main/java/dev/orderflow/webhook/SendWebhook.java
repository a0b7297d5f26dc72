package dev.orderflow.webhook;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.shop.domain.OrderEvent;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.streams.EntryContext;
import dev.orderflow.streams.Handler;
import dev.orderflow.streams.Outcome;
import dev.orderflow.streams.TemporaryFailure;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Posts an event to one endpoint. It keeps no record: a repeat has the same id, by which the receiver knows it. */
final class SendWebhook implements Handler<OrderEvent> {
    /** An endpoint that is overloaded gets no other webhook either, for as long as it asks or for this long. */
    private static final Duration MAX_PAUSE = Duration.ofMinutes(1);

    private final Endpoint endpoint;
    private final EndpointClient client;
    private final Orders orders;
    private final Counter delivered;
    private final Counter failed;
    private volatile long pausedUntil = System.nanoTime();

    SendWebhook(Endpoint endpoint, EndpointClient client, Orders orders, MeterRegistry registry) {
        this.endpoint = endpoint;
        this.client = client;
        this.orders = orders;
        this.delivered = registry.counter("orderflow.webhooks", "endpoint", endpoint.name(), "outcome", "delivered");
        this.failed = registry.counter("orderflow.webhooks", "endpoint", endpoint.name(), "outcome", "failed");
    }

    @Override
    public Future<Outcome> handle(OrderEvent event, EntryContext context) {
        if (!endpoint.events().contains(event.transition())) {
            return succeededFuture(Outcome.done());
        }
        long pause = pausedUntil - System.nanoTime();
        if (pause > 0) {
            return failedFuture(new TemporaryFailure("The endpoint has asked for a pause", Duration.ofNanos(pause)));
        }
        return orders.requireRecorded(event).compose(order -> post(Message.of(order, event.fact())));
    }

    private Future<Outcome> post(Message message) {
        return client.post(message)
                .map(this::outcomeOf)
                .andThen(result -> (result.result() instanceof Outcome.Done ? delivered : failed).increment());
    }

    private Outcome outcomeOf(EndpointClient.Answer answer) {
        int status = answer.status();
        if (status / 100 == 2) {
            return Outcome.done();
        }
        if (status == 410) {
            return Outcome.fail("The endpoint answered 410, so it wants no more webhooks. Remove it from the settings");
        }
        if ((status == 429 || status == 503) && answer.retryAfter().compareTo(Duration.ZERO) > 0) {
            pausedUntil = System.nanoTime()
                    + Collections.min(List.of(answer.retryAfter(), MAX_PAUSE)).toNanos();
        }
        throw new TemporaryFailure(
                "The endpoint answered " + status + (status / 100 == 3 ? ", and redirects are not followed" : ""),
                answer.retryAfter());
    }
}
