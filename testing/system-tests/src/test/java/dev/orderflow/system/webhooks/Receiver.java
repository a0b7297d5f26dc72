package dev.orderflow.system.webhooks;

import static dev.orderflow.testkit.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.orderflow.launcher.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.SSLContext;

/** A webhook endpoint. It checks signatures by the specification, and not with the library that makes them. */
public final class Receiver implements AutoCloseable {
    /** As a status: the request is never answered. */
    static final int HANG = 0;

    private static final ObjectMapper JSON = new ObjectMapper();

    /** A request with a good signature, and the status that it got. */
    public record Request(String id, JsonNode body, Instant at, int status) {
        String type() {
            return body.path("type").asText();
        }

        String orderId() {
            return body.at("/data/id").asText();
        }
    }

    final String token = UUID.randomUUID().toString();
    final AtomicInteger badSignatures = new AtomicInteger();
    volatile int status = 204;
    volatile String retryAfter;

    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final byte[] key = UUID.randomUUID().toString().getBytes(UTF_8);
    private final int port = Ports.free();
    private final String name;
    private final SSLContext tls;
    private HttpServer server;

    /** The name is as the settings spell it. */
    public Receiver(String name) {
        this(name, null);
    }

    Receiver(String name, SSLContext tls) {
        this.tls = tls;
        this.name = name;
        open();
    }

    public Map<String, String> settings() {
        return Map.of(
                setting("URL"),
                (tls == null ? "http://" : "https://") + Ports.LOOPBACK + ":" + port + "/" + token + "?key=" + token,
                setting("SECRET"),
                secret());
    }

    /** Waits until it has accepted this webhook. */
    public Request await(String orderId, String type) {
        eventually().until(() -> requests(orderId, type).stream().anyMatch(request -> request.status() == 204));
        return requests(orderId, type).stream()
                .filter(request -> request.status() == 204)
                .findFirst()
                .orElseThrow();
    }

    String setting(String suffix) {
        return "ORDERFLOW_WEBHOOKS_" + name + "_" + suffix;
    }

    String secret() {
        return "whsec_" + Base64.getEncoder().encodeToString(key);
    }

    List<Request> requests() {
        return List.copyOf(requests);
    }

    List<Request> requests(String orderId, String type) {
        return requests.stream()
                .filter(request ->
                        request.orderId().equals(orderId) && request.type().equals(type))
                .toList();
    }

    /** Listens again, on the same port. */
    void open() {
        try {
            server = tls == null ? HttpServer.create() : HttpsServer.create();
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 256);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (server instanceof HttpsServer https) {
            https.setHttpsConfigurator(new HttpsConfigurator(tls));
        }
        server.createContext("/" + token, this::answer);
        server.start();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        String id = exchange.getRequestHeaders().getFirst("webhook-id");
        String timestamp = exchange.getRequestHeaders().getFirst("webhook-timestamp");
        List<String> signatures = List.of(
                exchange.getRequestHeaders().getFirst("webhook-signature").split(" ", -1));
        int answer = status;
        if (!id.contains(".")
                && Math.abs(Instant.now().getEpochSecond() - Long.parseLong(timestamp)) < 300
                && signatures.contains(sign(id + "." + timestamp + ".", body))) {
            if (retryAfter != null) {
                exchange.getResponseHeaders().set("Retry-After", retryAfter);
            }
            requests.add(new Request(id, JSON.readTree(body), Instant.now(), answer));
        } else {
            badSignatures.incrementAndGet();
            answer = 401;
        }
        if (answer != HANG) {
            exchange.sendResponseHeaders(answer, -1);
            exchange.close();
        }
    }

    private String sign(String head, byte[] body) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            mac.update(head.getBytes(UTF_8));
            return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
