package dev.orderflow.cli;

import dev.orderflow.cli.bench.BenchCommand;
import dev.orderflow.cli.chaos.ChaosCommand;
import dev.orderflow.cli.tour.TourCommand;
import dev.orderflow.launcher.Orderflow;
import dev.orderflow.launcher.up.BackupCommand;
import dev.orderflow.launcher.up.RestoreCommand;
import dev.orderflow.launcher.up.UpCommand;

/** The entry point. It lists the launcher's commands for the help: ./orderflow runs those from the launcher's jar. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Orderflow.run(
                arguments,
                new UpCommand(),
                new BackupCommand(),
                new RestoreCommand(),
                new TourCommand(),
                new ChaosCommand(),
                new BenchCommand());
    }
}
