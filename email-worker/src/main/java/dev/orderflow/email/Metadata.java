package dev.orderflow.email;

import io.quarkus.qute.CompletedStage;
import io.quarkus.qute.EvalContext;
import io.quarkus.qute.Results;
import io.quarkus.qute.ValueResolver;
import io.quarkus.qute.ValueResolvers;
import io.vertx.core.json.JsonObject;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * An order's metadata, as templates see it. A key that it lacks gives an empty object, which prints nothing, is false,
 * and lacks every key in turn. Any other unknown name in a template is still a mistake.
 */
final class Metadata extends AbstractMap<String, Object> {
    private static final Metadata MISSING = new Metadata(Map.of());
    private static final ValueResolver DEFAULTS = ValueResolvers.orResolver();

    private final Map<String, Object> values = new LinkedHashMap<>();

    private Metadata(Map<?, ?> json) {
        json.forEach((key, value) -> values.put(key.toString(), wrap(value)));
    }

    static Metadata of(@Nullable String json) {
        return json == null ? MISSING : new Metadata(new JsonObject(json).getMap());
    }

    /** Looks keys up, and lets {@code ?:} give a default for a missing one. */
    static ValueResolver resolver() {
        return ValueResolver.builder()
                .priority(ValueResolver.DEFAULT_PRIORITY + 1)
                .appliesTo(context -> (context.getBase() instanceof Metadata
                                && context.getParams().isEmpty())
                        || asksForDefault(context))
                .resolveAsync(Metadata::resolve)
                .build();
    }

    /**
     * One order may have {@code "gift": false} where others have an object. The sample order has no metadata, so a
     * mistake such as {@code total.amount} is still found at the start.
     */
    static ValueResolver keysOfPlainValues() {
        return ValueResolver.builder()
                .priority(Integer.MIN_VALUE)
                .appliesTo(context -> context.getParams().isEmpty()
                        && (context.getBase() instanceof String
                                || context.getBase() instanceof Number
                                || context.getBase() instanceof Boolean))
                .resolveAsync(context -> context.evaluate("metadata")
                        .thenApply(metadata -> MISSING.equals(metadata) ? Results.NotFound.from(context) : MISSING))
                .build();
    }

    private static CompletionStage<Object> resolve(EvalContext context) {
        if (!asksForDefault(context)) {
            return CompletedStage.of(((Metadata) context.getBase()).values.getOrDefault(context.getName(), MISSING));
        }
        return context.getBase() instanceof Metadata metadata && metadata.isEmpty()
                ? context.evaluate(context.getParams().get(0))
                : DEFAULTS.resolve(context);
    }

    private static boolean asksForDefault(EvalContext context) {
        return DEFAULTS.appliesTo(context);
    }

    private static Object wrap(@Nullable Object value) {
        if (value instanceof Map<?, ?> object) {
            return new Metadata(object);
        }
        if (value instanceof List<?> list) {
            return list.stream().map(Metadata::wrap).toList();
        }
        return value == null ? MISSING : value;
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
        return values.entrySet();
    }

    @Override
    public String toString() {
        return isEmpty() ? "" : super.toString();
    }
}
