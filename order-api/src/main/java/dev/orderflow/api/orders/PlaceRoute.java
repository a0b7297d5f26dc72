package dev.orderflow.api.orders;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.orderflow.api.http.Bodies;
import dev.orderflow.api.http.Json;
import dev.orderflow.api.http.Problems;
import dev.orderflow.api.http.RequestCheck;
import dev.orderflow.api.live.OutcomeWaits;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.view.OrderView;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Redis;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.UUID;

/** POST /orders. It is a Vert.x route, because Jakarta REST would cost the API a fifth more for each order. */
@Singleton
final class PlaceRoute {

    /** The most that the catalog adds to a line: a name of 200 characters in UTF-8. */
    private static final int BYTES_PER_LINE = 600;

    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json;charset=UTF-8");

    private final EventLoop loop;
    private final Bodies bodies;
    private final Admission admission;
    private final Intake intake;
    private final OutcomeWaits outcomes;
    private final ObjectWriter views;

    PlaceRoute(
            Redis redis,
            Bodies bodies,
            Admission admission,
            Intake intake,
            OutcomeWaits outcomes,
            ObjectMapper mapper) {
        this.loop = redis.loop();
        this.bodies = bodies;
        this.admission = admission;
        this.intake = intake;
        this.outcomes = outcomes;
        this.views = mapper.writerFor(OrderView.class);
    }

    void install(@Observes Router router) {
        router.post("/orders").order(RequestCheck.ROUTE_ORDER + 1).handler(this::answer);
    }

    private void answer(RoutingContext context) {
        bodies.read(context)
                .compose(body -> place(context.request(), body))
                .map(order -> deferredAnswer(order, context.response()))
                // Writing waits until all of the batch is answered, so that the next batch leaves for Redis first.
                .onSuccess(loop::later)
                .onFailure(failure -> Problems.send(failure, context.request()));
    }

    private Future<Order> place(HttpServerRequest request, Buffer body) {
        // Refusing before the body is parsed saves time just when there is none to spare.
        admission.requireRoom();
        String given = request.getHeader("Idempotency-Key");
        String key = given == null ? UUID.randomUUID().toString() : given;
        OrderRequest wanted =
                OrderRequest.read(Json.parse(body.getBytes()), () -> request.scheme() + "://" + request.authority());
        int bytes = body.length() + wanted.lines().size() * BYTES_PER_LINE;
        Duration maxWait = OutcomeWaits.maxWait(request.getHeader("Prefer"));
        return admission
                .count(bytes, intake.place(wanted, key, request.getHeader("traceparent")))
                .compose(order -> outcomes.await(order, bytes, maxWait, status -> !status.isWaiting()));
    }

    private Runnable deferredAnswer(Order order, HttpServerResponse response) {
        Buffer body = view(order);
        return () -> response.setStatusCode(202)
                .putHeader(HttpHeaders.CONTENT_TYPE, JSON)
                .putHeader(HttpHeaders.LOCATION, "/orders/" + order.id())
                .end(body);
    }

    private Buffer view(Order order) {
        try {
            return Buffer.buffer(views.writeValueAsBytes(OrderView.of(order)));
        } catch (JsonProcessingException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
