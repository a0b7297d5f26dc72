package dev.orderflow.api.orders;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.orderflow.api.http.Access;
import dev.orderflow.api.http.Bodies;
import dev.orderflow.api.http.Json;
import dev.orderflow.api.http.Problem;
import dev.orderflow.api.http.Problems;
import dev.orderflow.api.http.Text;
import dev.orderflow.api.live.OutcomeWaits;
import dev.orderflow.orders.Order;
import dev.orderflow.streams.redis.Loop;
import dev.orderflow.streams.redis.Redis;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** POST /orders. It is a Vert.x route, because Jakarta REST would cost the API a fifth more for each order. */
@Singleton
final class PlaceRoute {
    private static final Pattern WAIT = Pattern.compile("(?i)(?:^|[,\\s])wait\\s*=\\s*\"?(\\d{1,9})");
    private static final int MAX_WAIT_SECONDS = 60;
    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json;charset=UTF-8");

    private final BodyHandler bodyReader = BodyHandler.create(false).setBodyLimit(Bodies.MAX_JSON_BYTES);
    private final Loop loop;
    private final Access access;
    private final Admission admission;
    private final Intake intake;
    private final OutcomeWaits outcomes;
    private final ObjectWriter views;

    PlaceRoute(
            Redis redis,
            Access access,
            Admission admission,
            Intake intake,
            OutcomeWaits outcomes,
            ObjectMapper mapper) {
        this.loop = redis.loop();
        this.access = access;
        this.admission = admission;
        this.intake = intake;
        this.outcomes = outcomes;
        this.views = mapper.writerFor(OrderView.class);
    }

    void install(@Observes Router router) {
        router.post("/orders")
                .order(Bodies.ROUTE_ORDER + 1)
                .handler(this::screen)
                .handler(this::place)
                .failureHandler(PlaceRoute::refuse);
    }

    /** Refusing before the body is read saves time just when there is none to spare. */
    private void screen(RoutingContext context) {
        access.demandKey(context.request());
        admission.demandRoom();
        bodyReader.handle(context);
    }

    private void place(RoutingContext context) {
        HttpServerRequest request = context.request();
        String given = request.getHeader("Idempotency-Key");
        String key = given == null ? UUID.randomUUID().toString() : Text.idempotencyKey(given);
        byte[] body =
                context.body().isEmpty() ? new byte[0] : context.body().buffer().getBytes();
        Duration patience = patience(request.getHeader("Prefer"));
        admission
                .admit(() -> intake.place(OrderRequest.read(Json.parse(body)), key, request.getHeader("traceparent")))
                .compose(order -> outcomes.await(order, patience))
                .map(order -> deferredAnswer(order, context.response()))
                // Writing waits until all of the batch is answered, so that the next batch leaves for Redis first.
                .onSuccess(loop::later)
                .onFailure(context::fail);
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

    /** What a handler throws arrives as status 500. Any other status is the body reader's. */
    private static void refuse(RoutingContext context) {
        Throwable cause = switch (context.statusCode()) {
            case 500 -> context.failure();
            case 413 -> Bodies.tooLarge(Bodies.MAX_JSON_BYTES);
            default -> Problem.badRequest("The request cannot be read.");
        };
        Problems.send(cause, context.request());
    }

    /** RFC 7240: a preference that is not understood is ignored. */
    private static Duration patience(@Nullable String prefer) {
        if (prefer == null) {
            return Duration.ZERO;
        }
        Matcher wait = WAIT.matcher(prefer);
        return Duration.ofSeconds(wait.find() ? Math.min(Integer.parseInt(wait.group(1)), MAX_WAIT_SECONDS) : 0);
    }
}
