package dev.orderflow.launcher.up;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.orderflow.launcher.CommandException;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** A backup: a zip of a Redis snapshot, and of the data folder's keys and gateway. */
record BackupFile(Path path) {
    static final String SNAPSHOT = "dump.rdb";
    static final List<String> SETTINGS = List.of("shop.key", "admin.key", "redis.password", Settings.GATEWAY_FILE);

    void write(Path snapshot, Path dataFolder) throws IOException {
        Files.createFile(path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(path)))) {
            for (String name : SETTINGS) {
                if (Files.exists(dataFolder.resolve(name))) {
                    zip.putNextEntry(new ZipEntry(name));
                    Files.copy(dataFolder.resolve(name), zip);
                }
            }
            zip.putNextEntry(new ZipEntry(SNAPSHOT));
            Files.copy(snapshot, zip);
        }
    }

    /** Also takes a bare snapshot, as redis-cli --rdb writes it. */
    void unpack(Path folder) throws IOException {
        if (!Files.isRegularFile(path)) {
            throw new CommandException(path + " is not a file.");
        }
        if (isSnapshot()) {
            Files.copy(path, folder.resolve(SNAPSHOT));
            return;
        }
        try (var zip = new ZipFile(path.toFile())) {
            if (zip.getEntry(SNAPSHOT) == null) {
                throw new ZipException("it has no " + SNAPSHOT);
            }
            for (ZipEntry entry : Collections.list(zip.entries())) {
                unpack(zip, entry, folder);
            }
        } catch (ZipException | EOFException e) {
            throw new CommandException(path + " is damaged, or is no backup of Orderflow: " + e.getMessage(), e);
        }
    }

    private static void unpack(ZipFile zip, ZipEntry entry, Path folder) throws IOException {
        String name = entry.getName();
        if (!name.equals(SNAPSHOT) && !SETTINGS.contains(name)) {
            throw new ZipException("it holds " + name);
        }
        try (var bytes = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            Files.copy(bytes, folder.resolve(name));
            if (bytes.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException("the checksum of " + name + " is wrong");
            }
        }
    }

    private boolean isSnapshot() throws IOException {
        try (InputStream bytes = Files.newInputStream(path)) {
            return new String(bytes.readNBytes(6), US_ASCII).matches("REDIS\\d|VALKEY");
        }
    }
}
