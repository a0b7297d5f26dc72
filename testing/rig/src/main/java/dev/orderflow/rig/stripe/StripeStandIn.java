package dev.orderflow.rig.stripe;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.orderflow.rig.stripe.Hold.Moment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Answers Stripe's SDK on loopback, and keeps the ledger that tests and chaos runs check. */
public final class StripeStandIn implements AutoCloseable {
    private record Stop(Call call, Moment moment) {}

    static {
        // The JDK's server writes head and body apart, so Nagle's algorithm would add 40 ms to each call.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final IdempotencyKeys keys = new IdempotencyKeys();
    private final Faults faults = new Faults();
    private final Map<Stop, Hold> holds = new ConcurrentHashMap<>();
    private final Map<Call, Long> calls = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private final Account account;
    private final Endpoints endpoints;
    private volatile String apiKey = "sk_test_" + UUID.randomUUID().toString().replace("-", "");

    private StripeStandIn() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024);
        account = new Account("http://127.0.0.1:" + server.getAddress().getPort());
        endpoints = new Endpoints(account);
    }

    /** Starts on a free port. */
    public static StripeStandIn start() {
        try {
            StripeStandIn stripe = new StripeStandIn();
            stripe.server.createContext("/", stripe::serve);
            Pages pages = new Pages(stripe.account);
            stripe.server.createContext(Pages.CHALLENGE, pages::serve);
            stripe.server.createContext(Pages.CHECKOUT, pages::serve);
            stripe.server.setExecutor(stripe.threads);
            stripe.server.start();
            return stripe;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String url() {
        return account.url;
    }

    public String apiKey() {
        return apiKey;
    }

    /** The environment that points a payment worker here. The stand-in has no rate limit, and its errors are final. */
    public Map<String, String> workerSettings() {
        return Map.of(
                "ORDERFLOW_PAYMENT_GATEWAY",
                "stripe",
                "ORDERFLOW_STRIPE_URL",
                url(),
                "ORDERFLOW_STRIPE_KEY",
                apiKey,
                "ORDERFLOW_STRIPE_RATE",
                "100000",
                "ORDERFLOW_STRIPE_ERROR_WAIT",
                "1s");
    }

    /** From now on, any other key gets a 401. */
    public void acceptOnly(String apiKey) {
        this.apiKey = apiKey;
    }

    /** Returns the id of a new card that behaves like the test card. It is saved to no customer, so it serves once. */
    public String newCard(String testCard) {
        return account.step(() -> {
            String id = account.nextId("pm");
            account.cards.make(id, testCard);
            return id;
        });
    }

    /** Makes a good card with this id, saved to the customer. */
    public void saveCard(String customer, String paymentMethod) {
        saveCard(customer, paymentMethod, Card.VISA.id());
    }

    public void saveCard(String customer, String paymentMethod, String testCard) {
        account.run(() -> {
            account.cards.make(paymentMethod, testCard);
            account.cards.save(paymentMethod, customer);
        });
    }

    public Buyer buyer() {
        return new Buyer(account);
    }

    public Bank bank() {
        return new Bank(account);
    }

    public Dashboard dashboard() {
        return new Dashboard(account);
    }

    public Webhooks webhooks() {
        return account.webhooks;
    }

    /** From now on a search misses intents younger than this, as Stripe's does. At first it misses none. */
    public void delaySearch(Duration lag) {
        endpoints.delaySearch(lag);
    }

    public Faults faults() {
        return faults;
    }

    /** Holds the next such call in flight. */
    public Hold hold(Call call, Moment moment) {
        Hold hold = new Hold();
        holds.put(new Stop(call, moment), hold);
        return hold;
    }

    /** Lets every idempotency key expire, as Stripe may after a day. */
    public void forgetKeys() {
        keys.forget();
    }

    /** Brings every pending charge and refund to its end, and fails the refunds made to {@code pm_card_refundFail}. */
    public void settle() {
        account.run(account::settle);
    }

    /** By order id, which is the metadata {@code order_id} or else a session's {@code client_reference_id}. */
    public Map<String, LedgerLine> ledger() {
        return account.step(account.payments::ledger);
    }

    public LedgerLine ledger(String orderId) {
        return account.step(() -> account.payments.ledger(orderId));
    }

    /** How many such calls have come, refused ones included. */
    public long calls(Call call) {
        return calls.getOrDefault(call, 0L);
    }

    /** How many GETs have come to the API. Stripe rations them. */
    public long reads() {
        return Arrays.stream(Call.values())
                .filter(call -> !call.writes())
                .mapToLong(this::calls)
                .sum();
    }

    @Override
    public void close() {
        account.close();
        threads.shutdownNow();
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try {
            Request request = Request.read(exchange);
            calls.merge(request.call(), 1L, Long::sum);
            if (!("Bearer " + apiKey).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                throw Refusal.invalid(401, null, "Invalid API Key provided");
            }
            Fault fault = faults.faultFor(request.call());
            if (fault != Fault.DROP_REQUEST) {
                Reply reply = answer(request, exchange.getRequestHeaders().getFirst("Idempotency-Key"), fault);
                if (fault != Fault.DROP_REPLY) {
                    reply.send(exchange);
                    return;
                }
            }
            // The JDK's server forgets a connection without a reply only after an exception.
            throw new IOException("Dropped on purpose");
        } catch (Refusal refusal) {
            refusal.reply().send(exchange);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        } finally {
            exchange.close();
        }
    }

    /** The faults in front of the idempotency layer, whose replies are never stored. */
    private Reply answer(Request request, @Nullable String key, @Nullable Fault fault) throws InterruptedException {
        if (fault == Fault.RATE_LIMIT) {
            throw Refusal.invalid(429, "rate_limit", "Too many requests");
        } else if (fault == Fault.UNAVAILABLE) {
            return Reply.UNAVAILABLE;
        } else if (fault == Fault.FORGET_KEYS) {
            keys.forget();
        }
        return key != null && request.call().writes()
                ? keys.once(key, request, () -> run(request, fault))
                : run(request, fault);
    }

    private Reply run(Request request, @Nullable Fault fault) throws InterruptedException {
        if (fault == Fault.ERROR_BEFORE_EFFECT) {
            return Reply.SERVER_ERROR;
        } else if (fault == Fault.DELAY) {
            Thread.sleep(1000);
        }
        pause(request, Moment.BEFORE_EFFECT);
        Reply reply = endpoints.run(request, fault);
        pause(request, Moment.AFTER_EFFECT);
        return fault == Fault.ERROR_AFTER_EFFECT ? Reply.SERVER_ERROR : reply;
    }

    private void pause(Request request, Moment moment) throws InterruptedException {
        Hold hold = holds.remove(new Stop(request.call(), moment));
        if (hold != null) {
            hold.keep();
        }
    }
}
