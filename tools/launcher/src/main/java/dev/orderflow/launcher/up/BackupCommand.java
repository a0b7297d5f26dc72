package dev.orderflow.launcher.up;

import dev.orderflow.launcher.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ./orderflow backup}. It only reads the data folder, and never talks to the shop's Redis. */
@Command(
        name = "backup",
        description = "Saves the orders and keys of a running or stopped shop in one checked file.",
        footer = {"", "It prints nothing unless it fails. See docs/backup.md."})
public final class BackupCommand implements Runnable {
    @Parameters(
            paramLabel = "<to>",
            arity = "0..1",
            description = "A new file that ends in .zip, or a folder for dated ones. Default: ./backups.")
    Path to = Path.of("backups");

    @Option(names = "--data", paramLabel = "<folder>", description = "The shop's data folder. Default: ./data.")
    Path data = Path.of("data");

    @Override
    public void run() {
        try {
            backUp(data.toAbsolutePath().normalize(), to.toAbsolutePath().normalize());
        } catch (IOException e) {
            throw new CommandException("No backup was made: " + e, e);
        }
    }

    private static void backUp(Path data, Path to) throws IOException {
        DataFolder.requireOwnRedis(data);
        var live = new AppendOnlyFiles(data.resolve("redis"));
        if (Files.notExists(live.manifest())) {
            throw new CommandException(data + " holds no store. Give --data the folder that ./orderflow up uses.");
        }
        boolean named = to.toString().endsWith(".zip");
        var folder = BackupFolder.open(named ? to.resolveSibling("") : to);
        try (var unused = folder.lock();
                var work = folder.work()) {
            if (named && Files.exists(to)) {
                throw new CommandException(to + " exists, and a backup never replaces another. Choose a new name.");
            }
            folder.requireRoomFor(live.size());
            var draft = new BackupFile(work.path().resolve("backup.zip"));
            String storeId = write(live, data, draft, work.folder("copy"));
            check(draft, work.folder("check"));
            WorkFolder.publish(draft.path(), named ? to : folder.nextFile(storeId));
        }
    }

    /** Returns the store's id. */
    private static String write(AppendOnlyFiles live, Path data, BackupFile draft, Path scratch) throws IOException {
        live.copyTo(new AppendOnlyFiles(scratch));
        try (var store = StoreCopy.ofAppendOnlyFiles(scratch, live.redisFolder())) {
            if (store.replacesAVanishedStore()) {
                throw new CommandException(
                        "The shop's store has vanished, so no backup was made. Restore the last one.");
            }
            draft.write(store.save(), data);
            return store.id();
        } finally {
            WorkFolder.delete(scratch);
        }
    }

    /** Reads the file as a restore does. */
    private static void check(BackupFile draft, Path scratch) throws IOException {
        draft.unpack(scratch);
        StoreCopy.ofSnapshot(scratch, draft.path()).close();
    }
}
