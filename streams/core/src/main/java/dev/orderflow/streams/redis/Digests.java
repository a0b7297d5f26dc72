package dev.orderflow.streams.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The JDK's digests over UTF-8 text, without the checked exception. */
public final class Digests {
    private static final ThreadLocal<MessageDigest> SHA_256 = ThreadLocal.withInitial(() -> named("SHA-256"));

    private Digests() {}

    public static byte[] sha256(String text) {
        return SHA_256.get().digest(text.getBytes(UTF_8));
    }

    /** The first eight bytes of the SHA-256. In a large set, they take a tenth of the heap that the text would. */
    public static long asLong(String text) {
        return ByteBuffer.wrap(sha256(text)).getLong();
    }

    static byte[] sha1(String text) {
        return named("SHA-1").digest(text.getBytes(UTF_8));
    }

    private static MessageDigest named(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
