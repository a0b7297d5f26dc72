package dev.orderflow.streams.connector;

import dev.orderflow.streams.PermanentFailure;
import dev.orderflow.streams.entry.RecordFields;
import io.smallrye.reactive.messaging.MessageConverter;
import jakarta.inject.Singleton;
import java.lang.reflect.Type;
import java.util.Map;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Turns an entry's fields into the record that a method takes. An entry that does not fit becomes a dead letter. */
@Singleton
final class RecordConverter implements MessageConverter {
    static boolean isRecord(Type type) {
        return type instanceof Class<?> plain && plain.isRecord();
    }

    @Override
    public boolean canConvert(Message<?> message, Type target) {
        return isRecord(target)
                && message.getPayload() instanceof Map
                && OpenEntry.of(message).isPresent();
    }

    @Override
    @SuppressWarnings("unchecked")
    public Message<?> convert(Message<?> message, Type target) {
        try {
            return message.withPayload(
                    RecordFields.read((Map<String, String>) message.getPayload(), (Class<? extends Record>) target));
        } catch (IllegalArgumentException unfit) {
            throw new PermanentFailure("It cannot be decoded: " + unfit.getMessage());
        }
    }
}
