package dev.orderflow.cli.chaos;

import dev.orderflow.cli.chaos.AcceptedOrder.Refunded;
import dev.orderflow.cli.chaos.Catalog.Article;
import dev.orderflow.launcher.Reply;
import dev.orderflow.rig.ShopClient;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Asks for two refunds of every fifth order, which race each other and its cancel or shipment. */
final class Returns {
    private static final int TRIES = 5;
    private static final Duration AGAIN_AFTER = Duration.ofMillis(400);

    private final ShopClient shop;
    private final Requests requests;
    private final Map<String, List<Refunded>> made = new ConcurrentHashMap<>();

    Returns(ShopClient shop, Requests requests) {
        this.shop = shop;
        this.requests = requests;
    }

    /** One is of a unit of the first line, which goes back on sale in half of the orders. One is of a small amount. */
    void follow(AcceptedOrder order) {
        Purchase purchase = order.purchase();
        if (!purchase.wantsRefunds()) {
            return;
        }
        Article article = purchase.lines().get(0).article();
        boolean restock = purchase.number() % 10 == 0;
        Map<String, ?> unit = Map.of("items", List.of(Map.of("sku", article.sku(), "quantity", 1)), "restock", restock);
        Map<String, ?> amount =
                Map.of("amount", BigDecimal.valueOf(7, article.price().scale()));
        long price = article.price().unscaledValue().longValueExact();
        requests.after(
                Duration.ZERO, () -> ask(order.id(), unit, new Refunded("unit", price, article, restock), TRIES));
        requests.after(Duration.ZERO, () -> ask(order.id(), amount, new Refunded("amount", 7, null, false), TRIES));
    }

    List<Refunded> madeFor(String orderId) {
        return made.getOrDefault(orderId, List.of());
    }

    /** A 409 says that the order is not paid, or not yet, or that the other refund has left too little. */
    private void ask(String orderId, Map<String, ?> body, Refunded wanted, int tries) {
        Reply answer = requests.retryUntilAccepted(shop.call("POST", "/orders/" + orderId + "/refunds")
                .header("Idempotency-Key", wanted.id())
                .json(body));
        if (answer.status() != 409) {
            String id = answer.expect(202).json().path("id").asText();
            made.computeIfAbsent(orderId, first -> new CopyOnWriteArrayList<>())
                    .add(new Refunded(id, wanted.amount(), wanted.article(), wanted.restock()));
        } else if (tries > 1) {
            requests.after(AGAIN_AFTER, () -> ask(orderId, body, wanted, tries - 1));
        }
    }
}
