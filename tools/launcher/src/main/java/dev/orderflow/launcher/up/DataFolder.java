package dev.orderflow.launcher.up;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.orderflow.launcher.BearerKeys;
import dev.orderflow.launcher.CommandException;
import dev.orderflow.launcher.Ports;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;

/** The folder with the shop's data, keys and logs. The lock keeps a second Redis off the same files, and ends with this JVM. */
record DataFolder(Path path, FileLock lock) {
    static final Set<PosixFilePermission> OWNERS_ONLY = PosixFilePermissions.fromString("rwx------");

    /** The file that says whether the last start kept its orders here, or in a Redis that the owner named. */
    static final String STORE_LOCATION = "store.location";

    static final String OUTSIDE = "outside";

    private static final String REDIS_PORT = "redis.port";

    static DataFolder lock(Path given) {
        Path path = given.toAbsolutePath().normalize();
        try {
            Files.createDirectories(path, PosixFilePermissions.asFileAttribute(OWNERS_ONLY));
            FileLock lock =
                    FileChannel.open(path.resolve("lock"), CREATE, WRITE).tryLock();
            if (lock == null) {
                throw new CommandException("Another ./orderflow up is using " + path
                        + ", or a restore is. Stop it, or choose another --data.");
            }
            return new DataFolder(path, lock);
        } catch (IOException e) {
            throw new CommandException("Cannot use " + path + " as the data folder: " + e, e);
        }
    }

    /** Files that an earlier start left in the folder must not be taken for the shop's orders. */
    static void requireOwnRedis(Path path) throws IOException {
        Path location = path.resolve(STORE_LOCATION);
        if (!System.getenv().getOrDefault("QUARKUS_REDIS_HOSTS", "").isEmpty()
                || (Files.exists(location) && Files.readString(location).strip().equals(OUTSIDE))) {
            throw new CommandException("The shop of " + path + " keeps its orders in the Redis of QUARKUS_REDIS_HOSTS,"
                    + " not in that folder. See \"A Redis of your own\" in docs/backup.md.");
        }
    }

    /** The port of the last start, unless another program has taken it since. */
    int redisPort() {
        int port = read(REDIS_PORT)
                .map(text -> {
                    if (!text.matches("[1-9]\\d{0,4}") || Integer.parseInt(text) > Ports.LAST) {
                        throw new CommandException(path.resolve(REDIS_PORT) + " holds no port. Correct or delete it.");
                    }
                    return Integer.parseInt(text);
                })
                .filter(Ports::isFree)
                .orElseGet(Ports::free);
        write(REDIS_PORT, String.valueOf(port));
        return port;
    }

    /** The work folder of a restore. It is left behind if the restore is killed. */
    Path restoring() {
        return path.resolve(".restoring");
    }

    Path redis() {
        return ownersOnly("redis");
    }

    Path mail() {
        return ownersOnly("mail");
    }

    Path logs() {
        return ownersOnly("logs");
    }

    /** These hold buyers' addresses, and the folder around them may be one that others can read. */
    private Path ownersOnly(String name) {
        Path folder = path.resolve(name);
        try {
            return Files.setPosixFilePermissions(Files.createDirectories(folder), OWNERS_ONLY);
        } catch (IOException e) {
            throw new CommandException("Cannot use " + folder + ": " + e, e);
        }
    }

    /** The key in this file, made on first use. */
    String key(String file) {
        return read(file).orElseGet(() -> {
            String key = BearerKeys.generate();
            write(file, key);
            return key;
        });
    }

    Optional<String> read(String name) {
        Path file = path.resolve(name);
        try {
            return Files.exists(file)
                    ? Optional.of(Files.readString(file).strip()).filter(text -> !text.isEmpty())
                    : Optional.empty();
        } catch (IOException e) {
            throw new CommandException("Cannot read " + file + ": " + e, e);
        }
    }

    /** Writes atomically, and only the owner can read the result: a temporary file has mode 600. */
    void write(String name, String value) {
        try {
            Path draft = Files.writeString(Files.createTempFile(path, name, ".tmp"), value + "\n");
            Files.move(draft, path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new CommandException("Cannot write " + path.resolve(name) + ": " + e, e);
        }
    }
}
