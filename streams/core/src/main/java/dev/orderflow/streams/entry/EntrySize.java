package dev.orderflow.streams.entry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.redis.client.Response;
import java.util.List;

/** The limits that keep large entries from filling the heap. sizes.lua measures entries in the same way. */
public final class EntrySize {
    /** A larger entry becomes a dead letter, and no handler sees it. */
    public static final int MAX_BYTES = 1024 * 1024;

    /** So does an entry with more fields. A script cannot add an entry that has several thousand. */
    public static final int MAX_FIELDS = 1_000;

    /** How many entries one entry may lead to. */
    public static final int MAX_RESULTS = 1_000;

    /** The limits of one entry, for messages. */
    public static final String LIMITS = MAX_BYTES / 1024 + " KiB or " + MAX_FIELDS + " fields";

    /** The field that takes the place of those that were too long to show or to keep in a dead letter. */
    public static final String FULL_SIZE = "_fullSize";

    /** How much of an entry is shown where it is one of a subject's few. */
    public static final int SHOWN_BYTES = 4 * 1024;

    private static final int FIELD_OVERHEAD = 32;
    private static final int PAGE_BYTES = 2 * 1024 * 1024;

    private EntrySize() {}

    /** The bytes of an entry's names and values, and a little more for each field. */
    public static long of(Response fields) {
        long size = fields.size() / 2L * FIELD_OVERHEAD;
        for (int i = 0; i < fields.size(); i++) {
            size += fields.get(i).toBuffer().length();
        }
        return size;
    }

    public static boolean isOversize(long size, int fieldCount) {
        return size > MAX_BYTES || fieldCount > MAX_FIELDS;
    }

    /** For an entry that is about to be added, as name, value, name, value. Throws if no consumer would take it. */
    public static List<String> requireWithinLimit(List<String> fields) {
        long size = fields.size() / 2L * FIELD_OVERHEAD;
        for (String text : fields) {
            size += text.getBytes(UTF_8).length;
        }
        if (fields.isEmpty() || isOversize(size, fields.size() / 2)) {
            throw new IllegalArgumentException("an entry must have a field, and no more than " + LIMITS);
        }
        return fields;
    }

    /** How much of each entry a page may show, when it reads so many entries from each partition. */
    public static int shareOfPage(int entries, int partitions) {
        return PAGE_BYTES / entries / partitions;
    }
}
