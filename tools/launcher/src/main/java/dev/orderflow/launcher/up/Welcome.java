package dev.orderflow.launcher.up;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;

/** What {@code up} prints once the shop is open. In place of a key, it can say where that is kept. */
record Welcome(LocalShop shop, Settings settings, DataFolder folder, boolean showsKeys) {
    String text() {
        return """

                Orderflow is up at %s

                %s

                  Console    %s
                  Mail       %s
                  Payments   %s
                  Redis      %s
                  Logs       %s

                %s

                Ctrl-C stops everything. The next start finds every order.\
                """.formatted(
                        shop.url(), firstSteps(), console(), mail(), payments(), redis(), folder.logs(), processes());
    }

    private String firstSteps() {
        return skuToBuy()
                .map(sku -> "Place an order:\n\n" + placeOrder(sku) + payInABrowser())
                .orElseGet(() -> "Nothing is in stock. Add a product, then order it:\n\n" + putProduct() + "\n\n"
                        + placeOrder(TextNode.valueOf("first")));
    }

    private String payInABrowser() {
        return "\n\nTo pay in a browser, send \"returnUrl\":\"%s/\" in place of paymentMethod, and open the reply's actionUrl."
                .formatted(shop.url());
    }

    private Optional<JsonNode> skuToBuy() {
        return shop.call("GET", "/products")
                .send()
                .ok()
                .json()
                .path("items")
                .valueStream()
                .filter(product -> product.path("available").asLong() > 0)
                .map(product -> product.path("sku"))
                .max(Comparator.comparing(sku -> sku.asText().equals(SampleCatalog.FIRST_SKU)));
    }

    private String placeOrder(JsonNode sku) {
        String body = """
                {"userId":"123","email":"ada@example.com","paymentMethod":"pm_card_visa","items":[{"sku":%s,"quantity":1}]}\
                """.formatted(sku);
        return curl(
                "/orders -H 'Prefer: wait=10' -H \"Idempotency-Key: cart-$(date +%s)\"",
                bearer(Settings.SHOP_KEY, settings.shopKey()), body);
    }

    private String putProduct() {
        return curl("/products/first -X PUT", bearer(Settings.ADMIN_KEY, settings.adminKey()), """
                {"name":"First product","price":"9.99","currency":"USD","onHand":10}\
                """);
    }

    private String curl(String request, String authorization, String body) {
        return """
                curl %s%s \\
                  -H %s -H 'Content-Type: application/json' \\
                  -d %s\
                """.formatted(shop.url(), request, authorization, quoted(body))
                .indent(2)
                .stripTrailing();
    }

    private String bearer(String setting, String key) {
        return showsKeys
                ? quoted("Authorization: Bearer " + key)
                : "\"Authorization: Bearer " + readFromFile(setting).orElse("${" + setting + "%%,*}") + "\"";
    }

    private String console() {
        return showsKeys
                ? shop.url() + "/#key="
                        + URLEncoder.encode(settings.adminKey(), UTF_8).replace("+", "%20")
                : shop.url() + "/ (its key is in "
                        + settings.fileOf(Settings.ADMIN_KEY)
                                .map(Path::toString)
                                .orElse(Settings.ADMIN_KEY) + ")";
    }

    private String mail() {
        return settings.namesMailServer()
                ? "sent through " + settings.get("QUARKUS_MAILER_HOST")
                : folder.mail() + " (one .eml file for each)";
    }

    private String payments() {
        return settings.usesSandbox() ? "sandbox: no money moves" : "Stripe, with the key in ORDERFLOW_STRIPE_KEY";
    }

    /** The owner's address is not shown, as it may hold a password. */
    private String redis() {
        return shop.redis()
                .map(redis -> """
                        redis-cli -p %d (pid %d), after:
                                     export REDIS_URL=%s REDISCLI_AUTH="%s"\
                        """.formatted(
                                redis.port(),
                                redis.pid(),
                                redis.url(),
                                readFromFile(Settings.REDIS_PASSWORD).orElse("$" + Settings.REDIS_PASSWORD)))
                .orElse("the one in QUARKUS_REDIS_HOSTS");
    }

    private String processes() {
        return shop.services().stream()
                .map(service -> "  %-17s pid %-8d http://127.0.0.1:%d/q/metrics"
                        .formatted(service, service.pid(), service.managementPort()))
                .collect(joining("\n"));
    }

    /** Shell text that stands for a generated secret without showing it. */
    private Optional<String> readFromFile(String secret) {
        return settings.fileOf(secret).map(file -> "$(cat " + quoted(file.toString()) + ")");
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
