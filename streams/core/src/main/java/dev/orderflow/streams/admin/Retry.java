package dev.orderflow.streams.admin;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entry that waits outside the streams until it is due.
 *
 * @param key the sorted set that holds it
 * @param entryId the id that the entry had in {@code stream}
 * @param lastError null if its handler asked for the wait
 */
public record Retry(
        String key,
        String group,
        String stream,
        String entryId,
        int attempts,
        @Nullable String lastError,
        double dueInSeconds,
        Map<String, String> payload) {}
