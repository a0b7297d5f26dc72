package dev.orderflow.launcher;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Builds and sends an HTTP request. */
public final class Call {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Runnable::run)
            .build();

    private final HttpRequest.Builder request;
    private final String method;

    public Call(URI uri, String method) {
        this.method = method;
        this.request = HttpRequest.newBuilder(uri)
                .method(method, BodyPublishers.noBody())
                .timeout(Wait.PATIENCE);
    }

    /** Replaces any earlier value. */
    public Call header(String name, String value) {
        request.setHeader(name, value);
        return this;
    }

    public Call key(String key) {
        return header("Authorization", "Bearer " + key);
    }

    public Call timeout(Duration timeout) {
        request.timeout(timeout);
        return this;
    }

    /** A string goes as it is; anything else is written as JSON. */
    public Call json(Object body) {
        try {
            return body("application/json", body instanceof String text ? text : Reply.JSON.writeValueAsString(body));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    public Call body(String contentType, String text) {
        return body(contentType, BodyPublishers.ofString(text));
    }

    public Call body(String contentType, BodyPublisher body) {
        request.method(method, body);
        return header("Content-Type", contentType);
    }

    /** Any status is a reply. Throws {@link UncheckedIOException} when none came. */
    public Reply send() {
        return Reply.of(send(BodyHandlers.ofString()));
    }

    public CompletableFuture<Reply> sendAsync() {
        return HTTP.sendAsync(request.build(), BodyHandlers.ofString()).thenApply(Reply::of);
    }

    /** For bodies that are streamed, such as events and exports. */
    public <T> HttpResponse<T> send(BodyHandler<T> handler) {
        try {
            return HTTP.send(request.build(), handler);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandException("Interrupted", e);
        }
    }
}
