package dev.orderflow.rig.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.stripe.exception.SignatureVerificationException;
import com.stripe.exception.StripeException;
import com.stripe.model.Event;
import com.stripe.net.Webhook;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.orderflow.launcher.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhooksTest extends SdkBench {
    private static final String CREATED = "payment_intent.created";
    private static final String SUCCEEDED = "payment_intent.succeeded";

    private final List<String> received = new CopyOnWriteArrayList<>();
    private final AtomicInteger refusalsLeft = new AtomicInteger();
    private HttpServer endpoint;

    @BeforeEach
    void listen() throws IOException {
        endpoint = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        endpoint.createContext("/", this::receive);
        endpoint.start();
        stripe.webhooks().sendTo("http://127.0.0.1:" + endpoint.getAddress().getPort(), CREATED, SUCCEEDED);
    }

    @AfterEach
    void stopListening() {
        endpoint.stop(0);
    }

    @Test
    void sendsSignedEventsInOrderUntilStopped() throws StripeException {
        assertThat(eventsOfAPayment()).containsExactly(CREATED, SUCCEEDED);
        stripe.webhooks().stop();
        assertThat(eventsOfAPayment()).hasSize(2);
    }

    @Test
    void triesAgainUntilTheAnswerIsA2xx() throws StripeException {
        refusalsLeft.set(4);

        assertThat(eventsOfAPayment()).containsExactlyInAnyOrder(CREATED, SUCCEEDED);
    }

    @ParameterizedTest
    @CsvSource({"LOST, 0", "LATE, 2", "REPEATED, 4"})
    void aFaultChangesTheDeliveriesAndNotTheList(EventFault fault, int deliveries) throws StripeException {
        stripe.webhooks().atRandom(1, 1, Set.of(fault));

        assertThat(eventsOfAPayment()).hasSize(deliveries);
        assertThat(stripe.webhooks().injected()).isEqualTo(Map.of(fault, 2L));
        assertThat(eventTypes("payment_intent.")).containsExactly("created", "succeeded");
    }

    @Test
    void aLaterEventOvertakesOneThatIsOutOfOrder() {
        stripe.webhooks().atRandom(1, 1, Set.of(EventFault.OUT_OF_ORDER));

        stripe.dashboard().takePayment(500, "eur", Map.of());

        await().atMost(Wait.PATIENCE).until(stripe.webhooks()::isIdle);
        assertThat(received).containsExactly(SUCCEEDED, CREATED);
    }

    @Test
    void anEarlyEventArrivesBeforeTheReply() throws StripeException {
        stripe.webhooks().atRandom(1, 1, Set.of(EventFault.EARLY));

        confirmed("o1", GOOD);

        assertThat(received).containsExactly(CREATED, SUCCEEDED);
    }

    private List<String> eventsOfAPayment() throws StripeException {
        confirmed("o1", GOOD);
        await().atMost(Wait.PATIENCE).until(stripe.webhooks()::isIdle);
        return received;
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            Event event = Webhook.constructEvent(
                    body,
                    exchange.getRequestHeaders().getFirst("Stripe-Signature"),
                    stripe.webhooks().secret());
            boolean refused = refusalsLeft.getAndDecrement() > 0;
            if (!refused) {
                received.add(event.getType());
            }
            exchange.sendResponseHeaders(refused ? 503 : 204, -1);
        } catch (SignatureVerificationException wrong) {
            throw new IOException(wrong);
        }
    }
}
