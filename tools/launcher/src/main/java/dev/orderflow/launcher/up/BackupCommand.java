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
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ./orderflow backup}. It only reads the data folder, and never talks to the shop's Redis. */
@Command(
        name = "backup",
        description = "Saves the orders and keys of a running or stopped shop in one checked file.",
        footer = {"", "It prints nothing unless it fails. See docs/operations.md."})
public final class BackupCommand implements Runnable {
    static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

    @Parameters(
            paramLabel = "<to>",
            arity = "0..1",
            description = "A file that ends in .zip, or a folder for orderflow-<time>.zip. Default: ./backups.")
    Path to = Path.of("backups");

    @Option(names = "--data", paramLabel = "<folder>", description = "The shop's data folder. Default: ./data.")
    Path data = Path.of("data");

    @Override
    public void run() {
        Path given = to.toAbsolutePath().normalize();
        Path file = given.toString().endsWith(".zip")
                ? given
                : given.resolve("orderflow-" + STAMP.format(Instant.now()) + ".zip");
        try {
            backUp(data.toAbsolutePath().normalize(), file);
        } catch (IOException e) {
            throw new CommandException("No backup was made: " + e, e);
        }
    }

    private static void backUp(Path data, Path file) throws IOException {
        DataFolder.requireOwnRedis(data);
        var live = new AppendOnlyFiles(data.resolve("redis"));
        if (Files.notExists(live.manifest())) {
            throw new CommandException(data + " holds no store. Give --data the folder that ./orderflow up uses.");
        }
        if (Files.notExists(file.resolveSibling(""))) {
            Files.createDirectories(
                    file.resolveSibling(""), PosixFilePermissions.asFileAttribute(DataFolder.OWNERS_ONLY));
        }
        try (var lock = FileChannel.open(file.resolveSibling(".orderflow-lock"), CREATE, WRITE, NOFOLLOW_LINKS)) {
            // A second backup to this folder waits here.
            lock.lock();
            try (var work = WorkFolder.create(file.resolveSibling(".orderflow-unfinished"))) {
                var draft = new BackupFile(work.path().resolve("backup.zip"));
                write(live, data, draft, work.folder("copy"));
                check(draft, work.folder("check"));
                WorkFolder.publish(draft.path(), file);
            }
        }
    }

    private static void write(AppendOnlyFiles live, Path data, BackupFile draft, Path scratch) throws IOException {
        live.copyTo(new AppendOnlyFiles(scratch));
        try (var store = StoreCopy.ofAppendOnlyFiles(scratch, live.redisFolder())) {
            if (store.replacesAVanishedStore()) {
                throw new CommandException(
                        "The shop's store has vanished, so no backup was made. Restore the last one.");
            }
            draft.write(store.save(), data);
        }
        WorkFolder.delete(scratch);
    }

    /** Reads the file as a restore does. */
    private static void check(BackupFile draft, Path scratch) throws IOException {
        draft.unpack(scratch);
        StoreCopy.ofSnapshot(scratch, draft.path()).close();
    }
}
