package dev.orderflow.streams.redis;

import io.vertx.redis.client.impl.ZModem;

/** Hash tags, which decide what Redis Cluster keeps together. */
public final class Slots {
    private Slots() {}

    /**
     * A tag, such as {@code {2.17}}, whose slot lies in the middle half of the {@code index}th of {@code count} equal
     * ranges. Plain numbers as tags would put several partitions on some masters and leave others empty.
     */
    public static String spreadTag(int index, int count) {
        for (int attempt = 0; ; attempt++) {
            String tag = "{" + index + "." + attempt + "}";
            double position = (double) ZModem.generate(tag) * count / SlotMap.SLOTS;
            if (Math.abs(position - (index + 0.5)) < 0.25) {
                return tag;
            }
        }
    }

    /**
     * A tag that puts another key into the slot of this one.
     *
     * @throws IllegalArgumentException if there is none
     */
    public static String tagOf(String key) {
        int open = key.indexOf('{');
        int close = key.indexOf('}', open);
        if (open >= 0 && close > open + 1) {
            return key.substring(open, close + 1);
        }
        if (key.isEmpty() || open >= 0 || close >= 0) {
            throw new IllegalArgumentException(
                    "\"" + key + "\" cannot be a stream's key: it is empty, or has braces that are not a hash tag.");
        }
        return "{" + key + "}";
    }
}
