package dev.orderflow.launcher.up;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.orderflow.launcher.CommandException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a Redis keeps in its folder: a snapshot, logs of the writes since then, and a manifest that names them. */
record AppendOnlyFiles(Path redisFolder) {

    Path manifest() {
        return file("appendonly.aof.manifest");
    }

    /**
     * Copies the files as a crash at this moment would leave them, whether Redis runs or not. Redis only appends to
     * them, and a rewrite deletes them. An open file stays readable, so all are opened before any is copied.
     */
    void copyTo(AppendOnlyFiles copy) throws IOException {
        while (true) {
            List<String> lines = currentLines();
            Map<String, FileChannel> open = new LinkedHashMap<>();
            try {
                for (String line : lines) {
                    String name = line.split(" ", 3)[1];
                    open.put(name, FileChannel.open(file(name)));
                }
                Files.createDirectories(copy.file(""));
                for (Map.Entry<String, FileChannel> each : open.entrySet()) {
                    copy(each.getValue(), copy.file(each.getKey()));
                }
                Files.write(copy.manifest(), lines);
                return;
            } catch (NoSuchFileException gone) {
                // If the manifest has changed, a rewrite has just ended, and the next round copies its files.
                if (lines.equals(currentLines())) {
                    throw new CommandException(manifest() + " names " + gone.getFile() + ", which is missing.", gone);
                }
            } finally {
                for (FileChannel channel : open.values()) {
                    channel.close();
                }
            }
        }
    }

    /** In bytes. */
    long size() throws IOException {
        // A file that a rewrite has just deleted counts as 0.
        return files().stream().mapToLong(each -> each.toFile().length()).sum();
    }

    /**
     * Moves the snapshot in as the base of new files, which is how Redis loads one with {@code appendonly yes}. The
     * old files are whole in {@code kept} before anything changes. The manifest changes first and the snapshot comes
     * last, so after a crash in between Redis refuses to start. With no manifest it would start empty, and it would
     * take an old log that is left here for its new one.
     */
    void replaceWith(Path snapshot, AppendOnlyFiles kept) throws IOException {
        Files.createDirectories(file(""));
        List<Path> old = files();
        for (Path each : old) {
            Files.createLink(Files.createDirectories(kept.file("")).resolve(each.getFileName()), each);
        }
        String base = "restored." + System.currentTimeMillis() + ".rdb";
        Path newManifest = Files.writeString(snapshot.resolveSibling("manifest"), "file " + base + " seq 1 type b\n");
        WorkFolder.publish(newManifest, manifest());
        for (Path each : old) {
            if (!each.equals(manifest())) {
                Files.delete(each);
            }
        }
        WorkFolder.publish(snapshot, file(base));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(file(""))) {
            return files.toList();
        }
    }

    /** Without the files of type h, which a rewrite has replaced and is about to delete. */
    private List<String> currentLines() throws IOException {
        List<String> lines = Files.readAllLines(manifest());
        if (lines.isEmpty()
                || !lines.stream().allMatch(line -> line.matches("file \\w[\\w.]* seq \\d+ type [bih].*"))) {
            throw new CommandException(manifest() + " is damaged.");
        }
        return lines.stream().filter(line -> !line.contains(" type h")).toList();
    }

    private Path file(String name) {
        return redisFolder.resolve("appendonlydir").resolve(name);
    }

    /** Only as far as the file goes now, or a busy Redis could keep the copy from ever ending. */
    private static void copy(FileChannel from, Path to) throws IOException {
        try (FileChannel out = FileChannel.open(to, CREATE_NEW, WRITE)) {
            long size = from.size();
            // Redis cuts off a torn last command when it starts, so the file can also get shorter.
            for (long done = 0; done < Math.min(size, from.size()); ) {
                done += from.transferTo(done, size - done, out);
            }
        }
    }
}
