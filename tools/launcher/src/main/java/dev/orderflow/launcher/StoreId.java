package dev.orderflow.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import redis.clients.jedis.commands.HashCommands;

/** The id that the services give a store: a digest of its salt, and no secret. tools/redis/backup.sh makes the same. */
public final class StoreId {
    private StoreId() {}

    public static String of(HashCommands redis) {
        byte[] salt = redis.hget("orderflow:store", "salt").getBytes(UTF_8);
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(salt), 0, 6);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
