package dev.orderflow.api.http;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A refusal, sent as RFC 9457 problem JSON. Its detail names the field at fault and what to do about it. */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final transient List<?> errors;

    public Problem(int status, String detail) {
        this(status, detail, List.of());
    }

    /** For a body with several faults, each of which is sent as JSON under {@code errors}. */
    public Problem(int status, String detail, List<?> errors) {
        super(detail, null, false, false);
        this.status = status;
        this.errors = errors;
    }

    public static Problem badRequest(String detail) {
        return new Problem(400, detail);
    }

    public static Problem notFound(String detail) {
        return new Problem(404, detail);
    }

    public static Problem noOrder() {
        return notFound("There is no order with this id.");
    }

    public static Problem conflict(String detail) {
        return new Problem(409, detail);
    }

    /** The request is well formed, but does not fit what is stored. */
    public static Problem unprocessable(String detail) {
        return new Problem(422, detail);
    }

    /** Sent with Retry-After. */
    public static Problem unavailable(String detail) {
        return new Problem(503, detail);
    }

    int status() {
        return status;
    }

    Map<String, String> headers() {
        Map<String, String> headers = new HashMap<>(Map.of("Content-Type", "application/problem+json"));
        if (status == 401) {
            headers.put("WWW-Authenticate", "Bearer");
        } else if (status == 503) {
            headers.put("Retry-After", "1");
        }
        return headers;
    }

    String json() {
        JsonObject json = new JsonObject()
                .put("type", "about:blank")
                .put("title", HttpResponseStatus.valueOf(status).reasonPhrase())
                .put("status", status)
                .put("detail", getMessage());
        return (errors.isEmpty() ? json : json.put("errors", errors)).encode();
    }
}
