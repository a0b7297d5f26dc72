package dev.orderflow.streams.topology;

import dev.orderflow.streams.redis.Slots;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every stream is split into the same partitions, and this is one of them. All its keys carry its hash tag, so a single
 * script can change any of them together.
 *
 * @param tag what the partition's keys end with. It holds their hash tag.
 * @param plainKey the key of a stream that is not split, if this is its one partition
 */
public record Partition(int index, String tag, @Nullable String plainKey) {
    public Partition(int index, String tag) {
        this(index, tag, null);
    }

    public static List<Partition> spread(int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> new Partition(index, Slots.spreadTag(index, count)))
                .toList();
    }

    /**
     * For a stream whose name is its whole key. The library's other keys for it are in its slot, and end with that key:
     * {@code dead-letters:{uploads}} for {@code uploads}, and {@code dead-letters:{img}:raw} for {@code {img}:raw}.
     *
     * @throws IllegalArgumentException if no other key can be put into its slot
     */
    public static Partition plain(String key) {
        String tag = Slots.tagOf(key);
        return new Partition(0, key.contains(tag) ? key : tag, key);
    }

    public boolean isPlain() {
        return plainKey != null;
    }

    /** Other programs use such a stream too. They may trim it, and its key is not ours to rename. */
    public boolean isPlainKey(String name) {
        return name.equals(plainKey);
    }
}
