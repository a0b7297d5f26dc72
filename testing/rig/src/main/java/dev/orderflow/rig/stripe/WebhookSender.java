package dev.orderflow.rig.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Signs and posts events, and tries again until the answer is a 2xx. One order's events share a thread, to keep their order. */
final class WebhookSender {
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");
    private static final int THREADS = 8;
    private static final int MOST_ATTEMPTS = 30;
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final long LONGEST_PAUSE_MILLIS = 5000;
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Runnable::run)
            .build();

    private final String secret = "whsec_" + UUID.randomUUID().toString().replace("-", "");
    private final AtomicLong unfinished = new AtomicLong();
    private final List<ScheduledThreadPoolExecutor> threads = Stream.generate(
                    () -> new ScheduledThreadPoolExecutor(1, new ThreadPoolExecutor.DiscardPolicy()))
            .limit(THREADS)
            .toList();
    private volatile @Nullable URI endpoint;

    void pointAt(@Nullable URI url) {
        if (url != null
                && !("http".equals(url.getScheme()) && LOOPBACK.contains(requireNonNullElse(url.getHost(), "")))) {
            throw new IllegalArgumentException("The stand-in sends events only over http to loopback, not to " + url);
        }
        endpoint = url;
    }

    boolean hasEndpoint() {
        return endpoint != null;
    }

    boolean isIdle() {
        return unfinished.get() == 0;
    }

    String secret() {
        return secret;
    }

    String signature(String body, Instant signedAt) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            long seconds = signedAt.getEpochSecond();
            return "t=" + seconds + ",v1="
                    + HexFormat.of().formatHex(mac.doFinal((seconds + "." + body).getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    void send(Events.Event event, Duration delay) {
        schedule(event, delay, () -> sendAndWait(event));
    }

    /** Waits for the first attempt only. */
    void sendAndWait(Events.Event event) {
        attempt(event, 1);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for it.
    void schedule(Events.Event event, Duration delay, Runnable work) {
        unfinished.incrementAndGet();
        Runnable counted = () -> {
            try {
                work.run();
            } finally {
                unfinished.decrementAndGet();
            }
        };
        threads.get(Math.floorMod(event.orderId().hashCode(), THREADS))
                .schedule(counted, delay.toMillis(), TimeUnit.MILLISECONDS);
    }

    void close() {
        endpoint = null;
        threads.forEach(ScheduledThreadPoolExecutor::shutdownNow);
    }

    private void attempt(Events.Event event, int attempt) {
        URI url = endpoint;
        if (url != null && !accepted(url, event.json().toString()) && attempt < MOST_ATTEMPTS) {
            Duration pause = Duration.ofMillis(Math.min(50L << attempt, LONGEST_PAUSE_MILLIS));
            schedule(event, pause, () -> attempt(event, attempt + 1));
        }
    }

    private boolean accepted(URI url, String body) {
        HttpRequest request = HttpRequest.newBuilder(url)
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json; charset=utf-8")
                .header("Stripe-Signature", signature(body, Instant.now()))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        try {
            return HTTP.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() / 100 == 2;
        } catch (IOException unreachable) {
            return false;
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
