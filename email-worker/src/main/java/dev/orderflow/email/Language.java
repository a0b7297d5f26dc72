package dev.orderflow.email;

import static java.util.Objects.requireNonNullElse;

import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderTransition;
import io.quarkus.qute.HtmlEscaper;
import io.quarkus.qute.Mapper;
import io.quarkus.qute.RawString;
import io.quarkus.qute.Results;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words of the mails in one language, by key. */
record Language(String tag, Map<String, String> words) {
    static final String ENGLISH = "en";

    /** The values that words may name in braces. */
    static final List<String> VALUES =
            List.of("shop", "orderId", "placedOn", "total", "refundAmount", "reason", "carrier", "trackingNumber");

    static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]*)}");

    private static final Set<String> BOLD = Set.of("total", "refundAmount");
    private static final HtmlEscaper ESCAPER = new HtmlEscaper(List.of());

    /**
     * An order stores its reason as an English sentence, from which the key is made. A sentence with no translation
     * gets a general one.
     */
    String reason(Order order) {
        String english = requireNonNullElse(order.reason(), "");
        if (english.isEmpty() || Locale.forLanguageTag(tag).getLanguage().equals(ENGLISH)) {
            return english;
        }
        String key = "reason."
                + english.toLowerCase(Locale.ROOT).replaceAll("['.,]", "").replace(' ', '-');
        String general = order.took(OrderTransition.OUT_OF_STOCK) ? "notInStock" : "notPaid";
        return words.getOrDefault(key, words.getOrDefault(general, english));
    }

    /** What a template reads as {@code words}. */
    Mapper filledWith(Function<String, String> values, boolean html) {
        return new Mapper() {
            @Override
            public Object get(String key) {
                String text = words.get(key);
                if (text == null) {
                    return Results.NotFound.from(key);
                }
                return html
                        ? new RawString(fill(escape(text), name -> markUp(name, values.apply(name))))
                        : fill(text, values);
            }
        };
    }

    private static String fill(String text, Function<String, String> values) {
        return text.indexOf('{') < 0
                ? text
                : PLACEHOLDER.matcher(text).replaceAll(found -> Matcher.quoteReplacement(values.apply(found.group(1))));
    }

    private static String markUp(String name, String value) {
        return BOLD.contains(name) ? "<b>" + escape(value) + "</b>" : escape(value);
    }

    private static String escape(String text) {
        return ESCAPER.map(text, null);
    }
}
