package dev.orderflow.launcher.up;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;

/** A private folder for unfinished files, which is deleted on close. The caller holds a lock that covers it. */
record WorkFolder(Path path) implements AutoCloseable {
    /** Deletes what a killed run has left there. */
    static WorkFolder create(Path path) throws IOException {
        delete(path);
        return new WorkFolder(
                Files.createDirectory(path, PosixFilePermissions.asFileAttribute(DataFolder.OWNERS_ONLY)));
    }

    /** Gives a finished file or folder its real name. It is whole under that name, even after a power cut. */
    static void publish(Path finished, Path name) throws IOException {
        try (Stream<Path> all = Files.walk(finished)) {
            for (Path each : all.toList()) {
                sync(each);
            }
        }
        Files.move(finished, name, ATOMIC_MOVE);
        sync(name.resolveSibling("."));
    }

    static void delete(Path path) throws IOException {
        if (Files.exists(path, NOFOLLOW_LINKS)) {
            try (Stream<Path> all = Files.walk(path)) {
                for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(each);
                }
            }
        }
    }

    Path folder(String name) throws IOException {
        return Files.createDirectories(path.resolve(name));
    }

    @Override
    public void close() throws IOException {
        delete(path);
    }

    private static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }
}
