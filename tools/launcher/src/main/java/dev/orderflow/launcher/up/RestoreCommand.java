package dev.orderflow.launcher.up;

import dev.orderflow.launcher.CommandException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ./orderflow restore}. The audit runs on a copy, so the folder gets the backup as it is, in its own format. */
@Command(
        name = "restore",
        description = "Audits a backup, and makes it the store of a stopped or new shop.",
        footer = {
            "",
            "Exit codes: 0 restored, 1 refused, 3 restored but the audit has found problems.",
            "The store that it replaces is kept. See docs/backup.md."
        })
public final class RestoreCommand implements Callable<Integer> {
    private static final int RESTORED_WITH_PROBLEMS = 3;

    @Parameters(paramLabel = "<file>", description = "A .zip from ./orderflow backup, or a snapshot (.rdb) of Redis.")
    Path file = Path.of("");

    @Option(names = "--data", paramLabel = "<folder>", description = "The shop's data folder. Default: ./data.")
    Path data = Path.of("data");

    @Override
    public Integer call() {
        try {
            DataFolder.requireOwnRedis(data);
            var folder = DataFolder.lock(data);
            try (var unused = folder.lock().channel();
                    var work = WorkFolder.create(folder.restoring())) {
                requireSameUser(folder, work);
                return restore(folder, work);
            }
        } catch (IOException | UncheckedIOException e) {
            throw new CommandException("The restore has failed, and has deleted nothing. Run it again. " + e, e);
        }
    }

    private int restore(DataFolder folder, WorkFolder work) throws IOException {
        Path unpacked = work.folder("backup");
        new BackupFile(file).unpack(unpacked);
        StoreCopy.Audit audit;
        try (var store = StoreCopy.ofSnapshot(unpacked, file)) {
            audit = store.audit();
        }

        Path kept = folder.path()
                .resolve("before-restore-" + BackupFolder.STAMP.format(Instant.now()) + "-"
                        + ProcessHandle.current().pid());
        var live = new AppendOnlyFiles(folder.redis());
        if (Files.exists(live.manifest())) {
            keepSettings(folder, kept);
            System.out.println("The store that was there is kept in " + kept);
        }
        restoreSettings(unpacked, folder);
        live.replaceWith(unpacked.resolve(BackupFile.SNAPSHOT), new AppendOnlyFiles(kept.resolve("redis")));

        System.out.println("Restored " + file + " into " + folder.path() + ". Orders: " + audit.orders() + ".");
        System.out.println(audit.ok() ? "The audit found no problems." : "The audit found problems:");
        audit.problems().forEach(problem -> System.out.println("  " + problem));
        System.out.println("Stripe was not asked. If you use it, start the shop and call"
                + " GET /admin/audit?provider=true: see docs/backup.md.");
        return audit.ok() ? 0 : RESTORED_WITH_PROBLEMS;
    }

    /** What is kept is a data folder itself, so it can be started or backed up. */
    private static void keepSettings(DataFolder folder, Path kept) throws IOException {
        Files.createDirectory(kept, PosixFilePermissions.asFileAttribute(DataFolder.OWNERS_ONLY));
        for (String name : BackupFile.SETTINGS) {
            if (Files.exists(folder.path().resolve(name))) {
                Files.copy(folder.path().resolve(name), kept.resolve(name));
            }
        }
    }

    /** A key that the folder has stays, because the backup's may have been replaced after a leak. */
    private static void restoreSettings(Path unpacked, DataFolder folder) throws IOException {
        for (String name : BackupFile.SETTINGS) {
            if (Files.exists(unpacked.resolve(name))) {
                String saved = Files.readString(unpacked.resolve(name)).strip();
                Optional<String> current = folder.read(name);
                if (current.isEmpty() || name.equals(Settings.GATEWAY_FILE)) {
                    folder.write(name, saved);
                } else if (!current.get().equals(saved)) {
                    System.out.println("The folder keeps its own " + name + ". The backup holds another.");
                }
            }
        }
    }

    /** The shop could not open files that root has restored for it. */
    private static void requireSameUser(DataFolder folder, WorkFolder work) throws IOException {
        UserPrincipal owner = Files.getOwner(folder.path().resolve("lock"));
        if (!owner.equals(Files.getOwner(work.path()))) {
            throw new CommandException(
                    "The shop of " + folder.path() + " runs as " + owner.getName() + ". Restore it as that user.");
        }
    }
}
