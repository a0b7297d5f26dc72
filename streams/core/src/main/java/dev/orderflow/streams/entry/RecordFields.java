package dev.orderflow.streams.entry;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A record as an entry, with a field for each component. Text, numbers and times are stored as plain text, and lists
 * and nested records as JSON. A null component has no field. Jackson's annotations can rename a field.
 */
public final class RecordFields {
    private static final JsonMapper JSON = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS, SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
            .enable(
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                    DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .withCoercionConfigDefaults(
                    coercion -> coercion.setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail))
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private record Field(String name, boolean text, boolean optional) {}

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return fieldsOf(type);
        }
    };

    private RecordFields() {}

    /** Gives name, value, name, value. */
    public static List<String> write(Record event) {
        List<String> fields = new ArrayList<>();
        JsonNode tree = JSON.valueToTree(event);
        for (Field field : FIELDS.get(event.getClass())) {
            JsonNode value = tree.get(field.name());
            if (value != null && !value.isNull()) {
                fields.add(field.name());
                fields.add(value.isContainerNode() ? value.toString() : value.asText());
            }
        }
        return fields;
    }

    /**
     * Ignores fields that the record lacks, so that a publisher can add some. Only a {@code @Nullable} one may be
     * absent.
     *
     * @throws IllegalArgumentException if the fields do not fit the record
     */
    public static <R extends Record> R read(Map<String, String> fields, Class<R> type) {
        ObjectNode values = JSON.createObjectNode();
        for (Field field : FIELDS.get(type)) {
            String text = fields.get(field.name());
            if (text != null) {
                values.set(field.name(), parse(text, field));
            } else if (!field.optional()) {
                throw new IllegalArgumentException("the field " + field.name() + " is missing");
            }
        }
        try {
            return JSON.treeToValue(values, type);
        } catch (JsonProcessingException unfit) {
            String where = unfit instanceof JsonMappingException mapping
                            && !mapping.getPath().isEmpty()
                    ? "the field " + mapping.getPath().get(0).getFieldName() + " does not fit: "
                    : "";
            throw new IllegalArgumentException(where + unfit.getOriginalMessage(), unfit);
        }
    }

    private static JsonNode parse(String text, Field field) {
        boolean nested = !field.text() && (text.startsWith("[") || text.startsWith("{"));
        try {
            return nested ? JSON.readTree(text) : TextNode.valueOf(text);
        } catch (JsonProcessingException malformed) {
            throw new IllegalArgumentException("the field " + field.name() + " is not JSON", malformed);
        }
    }

    private static List<Field> fieldsOf(Class<?> type) {
        List<BeanPropertyDefinition> properties = JSON.getSerializationConfig()
                .introspect(JSON.constructType(type))
                .findProperties();
        return Stream.of(type.getRecordComponents())
                .flatMap(component -> properties.stream()
                        .filter(property -> property.getInternalName().equals(component.getName()))
                        .map(property -> new Field(
                                property.getName(), component.getType() == String.class, isNullable(component))))
                .toList();
    }

    /** JSpecify's annotation is on the type, and Jakarta's on the accessor. */
    private static boolean isNullable(RecordComponent component) {
        return Stream.of(component.getAnnotatedType(), component.getAccessor())
                .flatMap(element -> Stream.of(element.getAnnotations()))
                .anyMatch(annotation ->
                        annotation.annotationType().getSimpleName().equals("Nullable"));
    }
}
