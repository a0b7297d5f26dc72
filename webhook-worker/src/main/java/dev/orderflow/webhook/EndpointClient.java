package dev.orderflow.webhook;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.orderflow.streams.TemporaryFailure;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** Signs messages and posts them to one endpoint, over connections that no other endpoint uses. */
final class EndpointClient {
    /** A reply's body is read only so that its connection can be used again, and only within these limits. */
    private static final int MAX_BODY_BYTES = 64 * 1024;

    private static final long MAX_BODY_MILLIS = 1_000;
    private static final int MAX_HEAD_BYTES = 32 * 1024;
    private static final int MAX_CONNECTIONS = 1_024;

    /** Shorter than servers commonly keep an idle connection, so that few requests meet one that is closing. */
    private static final int KEEP_ALIVE_SECONDS = 2;

    /**
     * What the endpoint answered.
     *
     * @param retryAfter zero if it asked for no delay
     */
    record Answer(int status, Duration retryAfter) {}

    private final Endpoint endpoint;
    private final RequestOptions post;
    private final HttpClient http;

    /** Looking up a host blocks, so it must stay off the event loop, which all endpoints share. */
    private final WorkerExecutor lookups;

    EndpointClient(Vertx vertx, Endpoint endpoint) {
        this.endpoint = endpoint;
        URI url = URI.create(endpoint.url().toASCIIString());
        boolean https = url.getScheme().equalsIgnoreCase("https");
        this.post = new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setSsl(https)
                .setHost(url.getHost())
                .setPort(url.getPort() >= 0 ? url.getPort() : https ? 443 : 80)
                .setURI((url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                        + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()))
                .setFollowRedirects(false)
                .setConnectTimeout(endpoint.timeout().toMillis());
        this.http = vertx.httpClientBuilder()
                .with(new HttpClientOptions()
                        .setConnectTimeout((int) endpoint.timeout().toMillis())
                        .setMaxHeaderSize(MAX_HEAD_BYTES)
                        .setKeepAliveTimeout(KEEP_ALIVE_SECONDS))
                .with(new PoolOptions().setHttp1MaxSize(MAX_CONNECTIONS))
                // The request fails too, and Vert.x would log what the endpoint sent.
                .withConnectHandler(connection -> connection.exceptionHandler(failure -> connection.close()))
                .build();
        this.lookups = vertx.createSharedWorkerExecutor(endpoint.group(), 1);
    }

    /** Fails with {@link TemporaryFailure} if there is no answer. */
    Future<Answer> post(Message message) {
        Future<HttpClientRequest> connected = lookups.executeBlocking(
                        () -> List.of(InetAddress.getAllByName(post.getHost())), false)
                .compose(this::connect);
        return connected
                .compose(request -> sign(request, message).send(message.body()).compose(EndpointClient::read))
                .timeout(endpoint.timeout().toMillis(), MILLISECONDS)
                .recover(failure -> {
                    connected.onSuccess(request -> request.connection().close());
                    return failedFuture(new TemporaryFailure("The endpoint " + describe(failure), Duration.ZERO));
                });
    }

    /** Tries the host's addresses in turn, as a receiver on localhost may listen on only one of them. */
    private Future<HttpClientRequest> connect(List<InetAddress> addresses) {
        var server = SocketAddress.inetSocketAddress(new InetSocketAddress(addresses.get(0), post.getPort()));
        return http.request(new RequestOptions(post).setServer(server))
                .recover(failure -> failure instanceof ConnectException && addresses.size() > 1
                        ? connect(addresses.subList(1, addresses.size()))
                        : failedFuture(failure));
    }

    private HttpClientRequest sign(HttpClientRequest request, Message message) {
        long now = Instant.now().getEpochSecond();
        var signatures = new StringJoiner(" ");
        try {
            for (Webhook signer : endpoint.signers()) {
                signatures.add(signer.sign(message.id(), now, message.body()));
            }
        } catch (WebhookSigningException noHmac) {
            throw new IllegalStateException(noHmac);
        }
        return request.putHeader("Content-Type", "application/json")
                .putHeader("User-Agent", "Orderflow")
                .putHeader("webhook-id", message.id())
                .putHeader("webhook-timestamp", Long.toString(now))
                .putHeader("webhook-signature", signatures.toString());
    }

    /** The status counts, whatever becomes of the body. */
    private static Future<Answer> read(HttpClientResponse reply) {
        var answer = new Answer(reply.statusCode(), retryAfter(Objects.toString(reply.getHeader("Retry-After"), "0")));
        Promise<Void> body = Promise.promise();
        long[] bytes = {0};
        reply.exceptionHandler(body::tryFail).endHandler(body::tryComplete).handler(chunk -> {
            bytes[0] += chunk.length();
            if (bytes[0] > MAX_BODY_BYTES) {
                body.tryFail("too long");
            }
        });
        return body.future()
                .timeout(MAX_BODY_MILLIS, MILLISECONDS)
                .onFailure(unfinished -> reply.request().connection().close())
                .transform(either -> succeededFuture(answer));
    }

    /** The header is a number of seconds or a date. */
    private static Duration retryAfter(String value) {
        try {
            return value.matches("\\d{1,15}")
                    ? Duration.ofSeconds(Long.parseLong(value))
                    : Duration.between(Instant.now(), ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME));
        } catch (DateTimeParseException neither) {
            return Duration.ZERO;
        }
    }

    /** In our own words, as the client's messages can quote the URL or the reply. */
    private String describe(Throwable failure) {
        if (failure instanceof TimeoutException) {
            return "did not answer within " + endpoint.timeout().toSeconds() + " s";
        }
        if (failure instanceof UnknownHostException) {
            return "has a host name that was not found";
        }
        if (failure instanceof SSLException) {
            return "failed at TLS. Its certificate may be untrusted, expired or for another host";
        }
        return failure instanceof ConnectException
                ? "could not be connected to"
                : "closed the connection, or did not answer in HTTP";
    }
}
