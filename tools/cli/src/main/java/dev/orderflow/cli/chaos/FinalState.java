package dev.orderflow.cli.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.orderflow.cli.chaos.Catalog.Article;
import dev.orderflow.cli.chaos.Gateway.Money;
import dev.orderflow.launcher.CommandException;
import dev.orderflow.rig.Mail;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.rig.ShopClient.Audit;
import dev.orderflow.rig.ShopClient.Product;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the shop, the gateway and the mailbox hold at the end. Statuses, ledger and mails are by order id.
 *
 * @param ownLedger the sum of each order's rows in GET /admin/ledger, in minor units
 */
record FinalState(
        Map<String, String> statuses,
        Map<Article, Product> products,
        Map<String, Money> ledger,
        Map<String, Long> balance,
        Map<String, Long> ownLedger,
        Map<String, List<Mail>> mails,
        List<String> deadLetters,
        Audit audit,
        Audit providerAudit) {
    static FinalState read(Shop shop, Catalog catalog, Gateway gateway, Audit audit, Collection<Mail> mails) {
        ShopClient client = shop.client();
        return new FinalState(
                exportStatuses(client),
                catalog.all().stream().collect(toMap(article -> article, article -> client.product(article.sku()))),
                gateway.ledger(shop.redis()),
                gateway.balance(shop.redis()),
                sumOwnLedger(client),
                mails.stream().collect(groupingBy(Mail::orderId)),
                client.get("/admin/dead-letters")
                        .path("items")
                        .valueStream()
                        .map(JsonNode::toString)
                        .toList(),
                audit,
                client.auditWithProvider());
    }

    /** Mails that came again under a Message-ID already seen. */
    long repeatedMails() {
        return mails.values().stream()
                .mapToLong(some -> some.size()
                        - some.stream().map(Mail::messageId).distinct().count())
                .sum();
    }

    private static Map<String, Long> sumOwnLedger(ShopClient client) {
        var sums = new HashMap<String, Long>();
        String cursor = "";
        JsonNode page;
        do {
            page = client.get("/admin/ledger?limit=500" + cursor);
            for (JsonNode row : page.path("items")) {
                long amount = new BigDecimal(row.path("amount").asText())
                        .unscaledValue()
                        .longValueExact();
                sums.merge(row.path("orderId").asText(), amount, Long::sum);
            }
            cursor = "&cursor=" + URLEncoder.encode(page.path("next").asText(), UTF_8);
        } while (!page.path("next").isNull());
        return sums;
    }

    private static Map<String, String> exportStatuses(ShopClient client) {
        HttpResponse<InputStream> export = client.call("GET", "/orders")
                .header("Accept", "application/x-ndjson")
                .send(BodyHandlers.ofInputStream());
        if (export.statusCode() != 200) {
            throw new CommandException("The export of the orders answered " + export.statusCode());
        }
        var statuses = new HashMap<String, String>();
        try (MappingIterator<JsonNode> orders =
                new ObjectMapper().readerFor(JsonNode.class).readValues(export.body())) {
            while (orders.hasNextValue()) {
                JsonNode order = orders.nextValue();
                statuses.put(order.path("id").asText(), order.path("status").asText());
            }
        } catch (IOException e) {
            throw new CommandException("The export of the orders broke off: " + e, e);
        }
        return statuses;
    }
}
