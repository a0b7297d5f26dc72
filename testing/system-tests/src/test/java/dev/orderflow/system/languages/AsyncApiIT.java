package dev.orderflow.system.languages;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.orderflow.launcher.Home;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.rig.stripe.StripeStandIn;
import dev.orderflow.system.Shops;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.ScanParams;

/** Makes a shop write every kind of entry, and compares each with docs/asyncapi.yaml. */
class AsyncApiIT {
    private static final YAMLMapper YAML = new YAMLMapper();
    private static final List<String> GROUPS = List.of("inventory-service", "payment-service", "email-service");

    private record Entry(String channel, String message, Map<String, String> fields) {}

    private final ObjectNode document;

    @AutoClose
    private final StripeStandIn stripe = StripeStandIn.start();

    @AutoClose
    private final Shop shop = Shops.builder(AsyncApiIT.class)
            .services(Role.API, Role.INVENTORY, Role.PAYMENT)
            .set(stripe.workerSettings())
            .set("ORDERFLOW_STRIPE_WEBHOOK_SECRET", stripe.webhooks().secret())
            .set("ORDERFLOW_PAYMENT_WINDOW", "5s")
            .start();

    @AutoClose
    private final Jedis redis = shop.redisServer().client();

    AsyncApiIT() throws IOException {
        document = (ObjectNode)
                YAML.readTree(Home.folder().resolve("docs/asyncapi.yaml").toFile());
    }

    @Test
    void describesEveryStreamEventAndField() {
        Map<String, String> channelByKey = channelByKey();
        // A group that reads nothing keeps the retries from being trimmed.
        channelByKey.keySet().stream()
                .filter(key -> key.startsWith("stream:retries:"))
                .forEach(key -> redis.xgroupCreate(key, "keeper", new StreamEntryID(), false));
        causeEveryEvent();

        eventually()
                .untilAsserted(() -> assertThat(entries(channelByKey))
                        .extracting(Entry::message)
                        .containsAll(names(document.at("/components/messages"))));
        assertThat(redis.scan("0", new ScanParams().count(1_000_000), "stream").getResult())
                .isSubsetOf(channelByKey.keySet());
        assertThat(entries(channelByKey)).allSatisfy(this::fitsItsMessage);
    }

    private void causeEveryEvent() {
        ShopClient client = shop.client();
        stripe.webhooks().sendTo(client.url() + "/webhooks/stripe");
        // With no mail server, mails are retried and then become dead letters.
        shop.mailbox().stop();
        shop.launch(Role.EMAIL, Map.of("ORDERFLOW_RETRY_MAX_AGE", "100ms"));
        client.stock("pen", "2.50", 100);
        Cart cart = Cart.of("pen", 2);

        String abandoned = client.place(cart.paidWith(Cart.CHALLENGED_CARD).returningTo("https://shop.example/thanks"))
                .id();
        client.place(Cart.of("pen", 101));
        client.place(cart.paidWith(Cart.DECLINED_CARD));
        client.cancel(client.awaitStatus(client.place(cart).id(), "paid").id());

        String kept = client.awaitStatus(client.place(cart).id(), "paid").id();
        send("PATCH", "/orders/" + kept, Map.of("email", "grace@example.com"));
        send("POST", "/orders/" + kept + "/ship", Map.of("carrier", "Post", "trackingNumber", "T1"));
        send("POST", "/orders/" + kept + "/refunds", Map.of("amount", "1.00"));
        assertThat(stripe.dashboard().refund(kept, 50)).isTrue();

        client.awaitStatus(abandoned, "expired");
        client.auditWithProvider();
    }

    private void send(String method, String path, Map<String, String> body) {
        var call = shop.client().call(method, path).json(body);
        (path.endsWith("/refunds") ? call.header("Idempotency-Key", "refund") : call)
                .send()
                .ok();
    }

    /** Finds the keys in the way that the document tells its reader to. */
    private Map<String, String> channelByKey() {
        Map<String, String> channels = new HashMap<>();
        for (String tag : redis.hget("orderflow:store", "tags").split(" ", -1)) {
            document.path("channels").forEachEntry((name, channel) -> {
                String address = channel.path("address").asText().replace("{tag}", tag);
                GROUPS.forEach(group -> channels.put(address.replace("{group}", group), name));
            });
        }
        return channels;
    }

    private List<Entry> entries(Map<String, String> channelByKey) {
        List<Entry> entries = new ArrayList<>();
        channelByKey.forEach((key, channel) -> redis.xrange(key, "-", "+").forEach(entry -> {
            String message = switch (channel) {
                case "retries" -> "Retry";
                case "dead-letters" -> "DeadLetter";
                default -> entry.getFields().get("type");
            };
            entries.add(new Entry(channel, message, entry.getFields()));
        }));
        return entries;
    }

    private void fitsItsMessage(Entry entry) {
        String message = document.at("/channels/" + entry.channel() + "/messages/" + entry.message() + "/$ref")
                .asText();
        assertThat(message).as("a message of its channel").isNotEmpty();

        var schema = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
                .getSchema(document.deepCopy().put("$ref", message + "/payload"));
        assertThat(schema.validate(YAML.<JsonNode>valueToTree(entry.fields()))).isEmpty();

        List<String> described = new ArrayList<>(fieldsOf(entry.message()));
        if (entry.message().equals("Retry")) {
            described.addAll(fieldsOf(entry.fields().get("type")));
        }
        assertThat(entry.fields().keySet()).isSubsetOf(described);
    }

    private Set<String> fieldsOf(String message) {
        return names(document.at("/components/messages/" + message + "/payload/properties"));
    }

    private static Set<String> names(JsonNode object) {
        return object.propertyStream().map(Map.Entry::getKey).collect(Collectors.toSet());
    }
}
