package dev.orderflow.launcher.up;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.orderflow.launcher.CommandException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** The folder that backups go into. */
record BackupFolder(Path path) {
    static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

    private static final long MB = 1_000_000;

    static BackupFolder open(Path path) throws IOException {
        if (Files.notExists(path)) {
            Files.createDirectories(path, PosixFilePermissions.asFileAttribute(DataFolder.OWNERS_ONLY));
        }
        return new BackupFolder(path);
    }

    /** Waits for any other backup to this folder. Closing the result lets the next one in. */
    FileChannel lock() throws IOException {
        FileChannel channel = FileChannel.open(path.resolve(".orderflow-lock"), CREATE, WRITE, NOFOLLOW_LINKS);
        channel.lock();
        return channel;
    }

    /** Call it under the lock. */
    WorkFolder work() throws IOException {
        return WorkFolder.create(path.resolve(".orderflow-unfinished"));
    }

    /**
     * The shop's Redis may be on the same disk, and ends when it cannot write. So there must be room for the copy, its
     * snapshot and the zip, and for a rewrite by that Redis.
     */
    void requireRoomFor(long storeBytes) throws IOException {
        long needed = 4 * storeBytes + 100 * MB;
        long free = Files.getFileStore(path).getUsableSpace();
        if (free < needed) {
            throw new CommandException("No backup was made: it needs " + needed / MB + " MB in " + path + ", and "
                    + free / MB + " MB are free.");
        }
    }

    /** A shop that has lost its files starts with a new store, whose backups must not push out those of the old. */
    Path nextFile(String storeId) throws IOException {
        String ending = "Z-" + storeId + ".zip";
        try (var backups = Files.newDirectoryStream(path, "orderflow-*Z-*.zip")) {
            for (Path backup : backups) {
                if (!backup.toString().endsWith(ending)) {
                    throw new CommandException("No backup was made, because " + backup + " is of another store."
                            + " If the shop has lost its orders, restore it. A new shop needs a folder of its own.");
                }
            }
        }
        return path.resolve("orderflow-" + STAMP.format(Instant.now()) + "-" + storeId + ".zip");
    }
}
