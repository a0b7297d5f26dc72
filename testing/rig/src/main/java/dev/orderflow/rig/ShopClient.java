package dev.orderflow.rig;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.Call;
import dev.orderflow.launcher.CommandException;
import dev.orderflow.launcher.Reply;
import dev.orderflow.launcher.Wait;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The shop's HTTP API. The typed methods fail on any refusal; {@link #call} makes any other request. */
public record ShopClient(URI url, String key) {
    public record Product(
            String sku,
            String name,
            String price,
            String currency,
            long stock,
            long reserved,
            long available,
            long sold) {}

    public record Order(
            String id,
            String status,
            String userId,
            String email,
            List<Item> items,
            String total,
            String currency,
            Payment payment,
            List<Step> history) {}

    public record Item(String sku, String name, int quantity, String price) {}

    public record Payment(
            String status,
            @Nullable String gateway,
            @Nullable String reference,
            @Nullable String reason,
            @Nullable String actionUrl,
            @Nullable String expiresAt) {}

    public record Step(String event, String at, @Nullable String detail) {}

    /** {@code settled} is false while work is still moving. */
    public record Audit(boolean ok, boolean settled, List<String> problems) {}

    public ShopClient withKey(String otherKey) {
        return new ShopClient(url, otherKey);
    }

    public Call call(String method, String path) {
        return new Call(URI.create(url + path), method).key(key);
    }

    public JsonNode get(String path) {
        return call("GET", path).send().ok().json();
    }

    /** Puts a product that is priced in USD and named after its SKU. */
    public void stock(String sku, String price, long units) {
        stock(sku, sku, price, "USD", units);
    }

    public void stock(String sku, String name, String price, String currency, long units) {
        call("PUT", "/products/" + sku)
                .json(Map.of("name", name, "price", price, "currency", currency, "stock", units))
                .send()
                .ok();
    }

    public Product product(String sku) {
        return call("GET", "/products/" + sku).send().ok().as(Product.class);
    }

    /** POST /orders, not yet sent. */
    public Call placing(Cart cart) {
        return call("POST", "/orders").json(cart);
    }

    /** Returns the order as it was accepted, without waiting for an outcome. */
    public Order place(Cart cart) {
        return placing(cart).send().expect(202).as(Order.class);
    }

    public Order order(String id) {
        return call("GET", "/orders/" + id).send().ok().as(Order.class);
    }

    public void cancel(String id) {
        call("POST", "/orders/" + id + "/cancel").send().ok();
    }

    public void ship(String id) {
        call("POST", "/orders/" + id + "/ship").json(Map.of()).send().ok();
    }

    public Order awaitStatus(String id, String status) {
        return await("/orders/" + id, Order.class, order -> order.status().equals(status));
    }

    /** GET /admin/audit, not yet sent. */
    public Call auditing() {
        return call("GET", "/admin/audit").timeout(Wait.WHOLE_STORE);
    }

    public Audit audit() {
        return auditing().send().ok().as(Audit.class);
    }

    public Audit auditWithProvider() {
        return call("GET", "/admin/audit?provider=true")
                .timeout(Wait.WHOLE_STORE)
                .send()
                .ok()
                .as(Audit.class);
    }

    /** Waits until no work is moving, and returns that audit. */
    public Audit awaitSettled() {
        return await("/admin/audit", Audit.class, Audit::settled);
    }

    @Override
    public String toString() {
        return url.toString();
    }

    /** A 503 is waited out: Redis may be on its way back. */
    private <T> T await(String path, Class<T> type, Predicate<T> condition) {
        var last = new AtomicReference<Reply>();
        boolean met = Wait.atMost(Wait.PATIENCE, () -> {
            Reply reply = call("GET", path).send();
            last.set(reply);
            return reply.status() != 503 && condition.test(reply.ok().as(type));
        });
        Reply reply = requireNonNull(last.get());
        if (!met) {
            throw new CommandException("Waited " + Wait.PATIENCE.toSeconds() + " s in vain. At the end, " + reply);
        }
        return reply.as(type);
    }
}
