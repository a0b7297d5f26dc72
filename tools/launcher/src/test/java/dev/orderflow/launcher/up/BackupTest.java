package dev.orderflow.launcher.up;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orderflow.launcher.CommandException;
import dev.orderflow.launcher.Ports;
import dev.orderflow.launcher.Wait;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisDataException;

/** Backups of a real Redis, and what a restore refuses before it starts a service. */
class BackupTest {
    private static final String PASSWORD = "password";
    private static final String COUNT_TWICE = "redis.call('INCR', 'left') return redis.call('INCR', 'right')";

    @TempDir
    Path folder;

    private Path data;
    private Path backup;
    private PrivateRedis redis;

    @BeforeEach
    void startRedis() {
        data = folder.resolve("data");
        backup = folder.resolve("backup.zip");
        redis = start(data.resolve("redis"));
        try (Jedis client = redis.client(Wait.PATIENCE)) {
            client.hset("orderflow:store", "salt", "first");
            client.eval(COUNT_TWICE);
        }
    }

    @AfterEach
    void stopRedis() {
        redis.stop();
    }

    @Test
    void amidWritesAndRewritesEachBackupHasEveryAnsweredWriteAndNoHalfScript() throws IOException {
        var answered = new AtomicLong();
        var done = new AtomicBoolean();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            try (Jedis client = redis.client(Wait.PATIENCE)) {
                while (!done.get()) {
                    answered.set((Long) client.eval(COUNT_TWICE));
                    rewriteUnlessRewriting(client);
                }
            }
        });
        try {
            for (int round = 0; round < 8 || rewrites() < 5; round++) {
                long before = answered.get();
                Files.deleteIfExists(backup);
                backUp();

                List<String> counts = countsInBackup();
                assertThat(counts.get(0)).isEqualTo(counts.get(1));
                assertThat(Long.parseLong(counts.get(0))).isGreaterThanOrEqualTo(before);
                assertThat(writer).isNotDone();
            }
        } finally {
            done.set(true);
            writer.join();
        }
    }

    @Test
    void aStoppedShopWithATornScriptIsBackedUpWithoutItAndLeftAsItIs() throws IOException {
        redis.kill();
        Files.writeString(
                log(),
                "*1\r\n$5\r\nMULTI\r\n*2\r\n$4\r\nINCR\r\n$4\r\nleft\r\n*2\r\n$4\r\nIN",
                StandardOpenOption.APPEND);
        byte[] torn = Files.readAllBytes(log());
        Files.createDirectories(folder.resolve(".orderflow-unfinished/left-by-a-killed-run"));

        backUp();

        assertThat(countsInBackup()).containsExactly("1", "1");
        assertThat(log()).hasBinaryContent(torn);
        assertThat(folder.resolve(".orderflow-unfinished")).doesNotExist();
    }

    @Test
    void aDamagedStoreFailsTheBackupAndLeavesNothing() throws IOException {
        redis.kill();

        Files.writeString(log(), Files.readString(log()).replace("*2", "?2"));
        assertThatThrownBy(this::backUp).hasMessageContaining(data.resolve("redis") + " is damaged");
        Files.delete(log());
        assertThatThrownBy(this::backUp).hasMessageContaining("which is missing");
        WorkFolder.delete(data);
        assertThatThrownBy(this::backUp).hasMessageContaining("holds no store");

        assertThat(folder.toFile().list()).containsExactly(".orderflow-lock");
    }

    @Test
    void aBackupNeverReplacesAnother() throws IOException {
        Files.writeString(backup, "the last one");

        assertThatThrownBy(this::backUp).hasMessageContaining("exists");
        assertThat(backup).hasContent("the last one");
    }

    @Test
    void aFolderTakesOnlyBackupsOfTheStoreThatItHas() {
        backup = folder.resolve("backups");
        backUp();
        backUp();
        String[] before = backup.toFile().list();
        try (Jedis client = redis.client(Wait.PATIENCE)) {
            client.hset("orderflow:store", "salt", "second");
        }

        assertThatThrownBy(this::backUp).hasMessageContaining("is of another store");
        assertThat(backup.toFile().list()).containsExactlyInAnyOrder(before);
    }

    @Test
    void aBackupThatCouldFillTheDiskIsRefused() throws IOException {
        redis.kill();
        // Such a file takes no room.
        try (var sparse = new RandomAccessFile(log().resolveSibling("large").toFile(), "rw")) {
            sparse.setLength(Files.getFileStore(folder).getUsableSpace() / 2);
        }

        assertThatThrownBy(this::backUp).hasMessageContaining("MB are free");
    }

    @Test
    void theEmptyStoreThatReplacesAVanishedOneIsNotBackedUp() {
        try (Jedis client = redis.client(Wait.PATIENCE)) {
            client.hset("orderflow:store", "vanishedAt", "1");
        }

        assertThatThrownBy(this::backUp).hasMessageContaining("vanished");
        assertThat(backup).doesNotExist();
    }

    @Test
    void afterARestoreThatBrokeOffRedisDoesNotStartAndTheOldStoreIsWhole() {
        redis.kill();
        var kept = new AppendOnlyFiles(folder.resolve("kept"));

        assertThatThrownBy(() -> new AppendOnlyFiles(data.resolve("redis")).replaceWith(folder.resolve("gone"), kept))
                .isInstanceOf(IOException.class);

        assertThatThrownBy(() -> start(data.resolve("redis"))).hasMessageContaining("exited");
        try (PrivateRedis old = start(kept.redisFolder());
                Jedis client = old.client(Wait.PATIENCE)) {
            assertThat(client.mget("left", "right")).containsExactly("1", "1");
        }
    }

    @Test
    void anyChangedByteOrCutIsRefusedOrChangesNothingThatIsUnpacked() throws IOException {
        Files.writeString(data.resolve("shop.key"), "the-key\n");
        backUp();
        byte[] whole = Files.readAllBytes(backup);
        byte[] snapshot = Files.readAllBytes(unpack().resolve(BackupFile.SNAPSHOT));

        for (int at = 0; at < whole.length; at++) {
            Files.write(backup, Arrays.copyOf(whole, at));
            assertThatThrownBy(this::unpack).isInstanceOf(CommandException.class);

            byte[] changed = whole.clone();
            changed[at] ^= 4;
            Files.write(backup, changed);
            Throwable refusal = catchThrowable(this::unpack);
            if (refusal == null) {
                assertThat(folder.resolve("unpacked/shop.key")).hasContent("the-key");
                assertThat(folder.resolve("unpacked/dump.rdb")).hasBinaryContent(snapshot);
            } else {
                assertThat(refusal).isInstanceOf(CommandException.class);
            }
        }
    }

    @Test
    void aRestoreRefusesADamagedOrForeignFileAndTouchesNothing() throws IOException {
        byte[] foreign;
        try (Jedis client = redis.client(Wait.PATIENCE)) {
            client.del("orderflow:store");
            client.save();
            foreign = Files.readAllBytes(data.resolve("redis/dump.rdb"));
        }
        redis.kill();
        byte[] before = Files.readAllBytes(log());

        assertRestoreRefused("is not a file");
        Files.writeString(backup, "sku,name\n");
        assertRestoreRefused("is no backup of Orderflow");
        Files.write(backup, foreign);
        assertRestoreRefused("no Orderflow store");
        foreign[foreign.length - 1] ^= 1;
        Files.write(backup, foreign);
        assertRestoreRefused(backup + " is damaged");

        assertThat(log()).hasBinaryContent(before);
        assertThat(data.toFile().list()).containsExactlyInAnyOrder("redis", "lock");
    }

    private void assertRestoreRefused(String reason) {
        var restore = new RestoreCommand();
        restore.file = backup;
        restore.data = data;
        assertThatThrownBy(restore::call).isInstanceOf(CommandException.class).hasMessageContaining(reason);
    }

    private void backUp() {
        var command = new BackupCommand();
        command.to = backup;
        command.data = data;
        command.run();
    }

    private Path unpack() throws IOException {
        Path unpacked = WorkFolder.create(folder.resolve("unpacked")).path();
        new BackupFile(backup).unpack(unpacked);
        return unpacked;
    }

    private List<String> countsInBackup() throws IOException {
        Path unpacked = unpack();
        new AppendOnlyFiles(unpacked)
                .replaceWith(unpacked.resolve(BackupFile.SNAPSHOT), new AppendOnlyFiles(folder.resolve("kept")));
        try (PrivateRedis restored = start(unpacked);
                Jedis client = restored.client(Wait.PATIENCE)) {
            return client.mget("left", "right");
        }
    }

    private Path log() {
        return data.resolve("redis/appendonlydir/appendonly.aof.1.incr.aof");
    }

    private long rewrites() {
        return redis.log()
                .lines()
                .filter(line -> line.contains("rewrite finished successfully"))
                .count();
    }

    private static void rewriteUnlessRewriting(Jedis client) {
        try {
            client.bgrewriteaof();
        } catch (JedisDataException e) {
            assertThat(e).hasMessageContaining("already in progress");
        }
    }

    private static PrivateRedis start(Path folder) {
        // Redis notices the end of a rewrite this many times a second.
        var server = new PrivateRedis(Ports.free(), folder, PASSWORD, "--hz", "500");
        server.launch();
        server.awaitReady();
        return server;
    }
}
