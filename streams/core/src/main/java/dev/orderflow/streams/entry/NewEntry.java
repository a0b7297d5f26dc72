package dev.orderflow.streams.entry;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry that is about to be added to a stream.
 *
 * @param fields name, value, name, value
 */
public record NewEntry(String stream, List<String> fields) {
    /** Throws an IllegalArgumentException if the event cannot be an entry. */
    public static NewEntry of(String stream, @Nullable Object event, @Nullable String traceparent) {
        if (!(event instanceof Record record)) {
            throw new IllegalArgumentException(
                    (event == null ? "null" : event.getClass().getName()) + " is not a record");
        }
        List<String> fields = new ArrayList<>(RecordFields.write(record));
        if (traceparent != null) {
            fields.addAll(List.of(Traceparent.FIELD, traceparent));
        }
        return new NewEntry(stream, EntrySize.requireWithinLimit(fields));
    }
}
