package dev.orderflow.shop.domain;

/** Order ids: 100 bits as 20 characters that are hard to mistake for each other. */
public final class OrderIds {
    private static final String ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
    private static final int LENGTH = 20;

    private OrderIds() {}

    /** The id that a digest of at least 20 bytes stands for. */
    public static String of(byte[] digest) {
        char[] id = new char[LENGTH];
        for (int i = 0; i < LENGTH; i++) {
            id[i] = ALPHABET.charAt(digest[i] & 31);
        }
        return new String(id);
    }

    public static boolean isValid(String id) {
        for (int i = 0; i < id.length(); i++) {
            if (ALPHABET.indexOf(id.charAt(i)) < 0) {
                return false;
            }
        }
        return id.length() == LENGTH;
    }

    /** Reads lower-case letters that no id has as the characters that they are mistaken for. */
    public static String respelt(String typed) {
        return typed.replace('o', '0').replace('i', '1').replace('l', '1').replace('u', 'v');
    }

    /** Part of the storage format: a change here would lose every stored order. */
    public static int partition(String id, int partitions) {
        int bits = 0;
        for (int i = 0; i < 4; i++) {
            bits = bits * 32 + ALPHABET.indexOf(id.charAt(i));
        }
        return Math.floorMod(bits, partitions);
    }
}
