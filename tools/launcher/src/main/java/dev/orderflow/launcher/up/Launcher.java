package dev.orderflow.launcher.up;

import dev.orderflow.launcher.Orderflow;

/** The entry point of the commands that a real shop uses. */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] arguments) {
        Orderflow.run(arguments, new UpCommand(), new BackupCommand(), new RestoreCommand());
    }
}
