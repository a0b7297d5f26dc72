package dev.orderflow.streams.retry;

import dev.orderflow.streams.entry.EntryIds;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a retry carries in front of the original's. envelope.lua writes them.
 *
 * @param attempts how many have been made
 * @param lastError why the last one failed, or "" if it did not
 */
public record Envelope(
        String stream, String entryId, int attempts, Duration failingFor, boolean replayed, String lastError) {
    /** How many fields an envelope has. */
    public static final int FIELDS = 6;

    /** The field that holds what was stored for a retry or a dead letter, if that was not a list of fields. */
    public static final String UNREADABLE = "_unreadable";

    private static final List<String> NAMES =
            List.of("_stream", "_id", "_attempts", "_failingFor", "_replayed", "_lastError", "_since");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,15}");

    /** For an entry that has not been tried yet. */
    public static Envelope first(String stream, String entryId) {
        return new Envelope(stream, entryId, 0, Duration.ZERO, false, "");
    }

    /** Anyone can add anything to a retry stream, so what is missing or unreadable is taken from the entry itself. */
    public static Envelope read(String stream, String entryId, Map<String, String> fields) {
        String originalId = fields.getOrDefault("_id", "");
        return new Envelope(
                fields.getOrDefault("_stream", stream),
                EntryIds.isValid(originalId) ? originalId : entryId,
                (int) number(fields.get("_attempts")),
                Duration.ofMillis(number(fields.get("_failingFor"))),
                "1".equals(fields.get("_replayed")),
                fields.getOrDefault("_lastError", ""));
    }

    /** How many of these names and values are the envelope's. A name that comes again is the original's own. */
    public static int length(List<String> fields) {
        Set<String> unseen = new HashSet<>(NAMES);
        int length = 0;
        while (length < fields.size() && unseen.remove(fields.get(length))) {
            length += 2;
        }
        return length;
    }

    /** In the order in which envelope.lua takes them. */
    public List<String> values() {
        return List.of(
                stream,
                entryId,
                Integer.toString(attempts),
                Long.toString(failingFor.toMillis()),
                replayed ? "1" : "0",
                lastError);
    }

    private static long number(@Nullable String text) {
        return text != null && NUMBER.matcher(text).matches() ? Long.parseLong(text) : 0;
    }
}
