package dev.orderflow.email;

import static java.util.Objects.requireNonNullElse;

import dev.orderflow.shop.domain.AfterCharge;
import dev.orderflow.shop.domain.Charge;
import dev.orderflow.shop.domain.Line;
import dev.orderflow.shop.domain.Money;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderFact;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.shop.domain.Purchase;
import dev.orderflow.shop.domain.Purchase.Adjustment;
import dev.orderflow.shop.domain.Purchase.Item;
import dev.orderflow.shop.domain.Refund;
import dev.orderflow.shop.domain.Shipment;
import dev.orderflow.shop.domain.Status;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What a template can say about an order. Shops' own templates use these names, which docs/going-live.md lists. */
final class TemplateData {
    private static final String SAMPLE_REFUND = "r1";

    private final Order order;
    private final OrderFact fact;
    private final Language language;
    private final Map<String, Object> names;
    private final Map<String, Object> local;

    /** @param fact what the mail tells of */
    TemplateData(Order order, OrderFact fact, String shopName, Languages languages) {
        this.order = order;
        this.fact = fact;
        Purchase purchase = order.purchase();
        Optional<String> tag = Optional.ofNullable(purchase.locale());
        Optional<Language> known = tag.flatMap(languages::find);
        this.language = known.orElseGet(languages::english);
        Map<String, Object> plain = amountsAndDates(Formats.PLAIN);
        // A mail that falls back to English must not name its month in another language.
        this.local = tag.map(own -> known.isPresent() ? Locale.forLanguageTag(own) : Locale.ENGLISH)
                .map(locale -> amountsAndDates(Formats.of(locale)))
                .orElse(plain);
        this.names = new HashMap<>(plain);

        long total = purchase.charge().total().units();
        long refunded = order.money().refundedBy(fact).units();
        names.put("local", local);
        names.put("language", language.tag());
        names.put("shop", shopName);
        names.put("orderId", order.id());
        names.put("status", order.status().label());
        names.put("address", List.copyOf(purchase.shippingAddress().values()));
        names.put("charged", total > 0 && order.took(OrderTransition.PAID));
        names.put(
                "mayBeCharged",
                total > 0 && order.took(OrderTransition.RESERVED) && !order.took(OrderTransition.DECLINED));
        names.put("refundsAll", refunded == total);
        names.put("refundsNothing", refunded == 0 && total > 0);
        names.put("itemsLeftOut", leavesItemsOut());
        names.put("reason", language.reason(order));
        names.put("carrier", requireNonNullElse(order.shipment().carrier(), ""));
        names.put("trackingNumber", requireNonNullElse(order.shipment().trackingNumber(), ""));
        names.put("metadata", Metadata.of(purchase.metadata()));
    }

    Map<String, Object> forText() {
        return withWords(false);
    }

    Map<String, Object> forHtml() {
        return withWords(true);
    }

    private Map<String, Object> withWords(boolean html) {
        Map<String, Object> all = new HashMap<>(names);
        all.put("words", language.filledWith(name -> String.valueOf(local.getOrDefault(name, names.get(name))), html));
        return all;
    }

    private Map<String, Object> amountsAndDates(Formats formats) {
        Purchase purchase = order.purchase();
        Function<Money, String> amount = formats.amount();
        List<Item> items = leavesItemsOut() ? itemsOf(order.linesToPack()) : purchase.items();
        List<Item> refunded = itemsOf(order.refund(fact.id()).map(Refund::lines).orElse(List.of()));
        return Map.of(
                "placedOn", formats.date().apply(LocalDate.ofInstant(order.placedAt(), ZoneOffset.UTC)),
                "total", amount.apply(purchase.charge().total()),
                "items", items.stream().map(item -> of(item, amount)).toList(),
                "adjustments",
                        purchase.adjustments().stream()
                                .map(one -> of(one, amount))
                                .toList(),
                "taxes", purchase.taxes().stream().map(tax -> of(tax, amount)).toList(),
                "refundAmount", amount.apply(order.money().refundedBy(fact)),
                "refundItems", refunded.stream().map(item -> of(item, amount)).toList());
    }

    /** What was refunded before the order shipped is not in the parcel. */
    private boolean leavesItemsOut() {
        return fact.transition() == OrderTransition.SHIPPED
                && !order.linesToPack().equals(Line.summed(order.purchase().lines()));
    }

    private List<Item> itemsOf(List<Line> lines) {
        return lines.stream()
                .flatMap(line -> order.purchase().items().stream()
                        .filter(item -> item.sku().equals(line.sku()))
                        .limit(1)
                        .map(item -> new Item(item.sku(), item.name(), line.quantity(), item.price())))
                .toList();
    }

    /** The fact of {@link #sample} to try this transition's mail on. */
    static OrderFact sampleFact(OrderTransition transition) {
        return new OrderFact(transition, transition.to() == null ? SAMPLE_REFUND : "");
    }

    /** An order with every part filled in, to try templates on. */
    static Order sample() {
        var purchase = new Purchase(
                "123",
                "buyer@example.com",
                List.of(new Item("pen", "Pen", 2, new Money(250, "USD"))),
                List.of(new Adjustment("Shipping", new Money(490, "USD"))),
                List.of(new Purchase.Tax("VAT", new Money(90, "USD"), true)),
                new Charge(new Money(990, "USD"), "pm_card_visa", null),
                Map.of("street", "1 Main Street"),
                null,
                null,
                null);
        var history = Map.of(
                OrderFact.of(OrderTransition.PLACED),
                Instant.EPOCH,
                OrderFact.of(OrderTransition.RESERVED),
                Instant.EPOCH,
                OrderFact.of(OrderTransition.PAID),
                Instant.EPOCH);
        return new Order(
                "sample",
                Status.PAID,
                purchase,
                "",
                history,
                null,
                null,
                AfterCharge.NOTHING,
                List.of(new Refund(
                        SAMPLE_REFUND,
                        new Money(250, "USD"),
                        List.of(new Line("pen", 1)),
                        false,
                        true,
                        null,
                        "",
                        Refund.Status.SUCCEEDED,
                        null)),
                List.of(),
                Order.OvertakenCharge.UNKNOWN,
                "A reason.",
                new Shipment("Post", "1"),
                Map.of(),
                null);
    }

    private static Map<String, Object> of(Item item, Function<Money, String> amount) {
        return Map.of(
                "sku", item.sku(),
                "name", item.name(),
                "quantity", item.quantity(),
                "price", amount.apply(item.price()),
                "amount", amount.apply(item.price().times(item.quantity())));
    }

    private static Map<String, Object> of(Adjustment adjustment, Function<Money, String> amount) {
        return Map.of("label", adjustment.label(), "amount", amount.apply(adjustment.amount()));
    }

    private static Map<String, Object> of(Purchase.Tax tax, Function<Money, String> amount) {
        return Map.of("label", tax.label(), "amount", amount.apply(tax.amount()), "included", tax.included());
    }
}
