package dev.orderflow.launcher.up;

import static dev.orderflow.launcher.Limits.within;

import dev.orderflow.launcher.CommandException;
import dev.orderflow.launcher.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ./orderflow up}. */
@Command(
        name = "up",
        description = "Runs Redis, the four services and a mailbox until Ctrl-C.",
        footer = {"", "ORDERFLOW_* and QUARKUS_* variables reach the services: see docs/settings.md."})
public final class UpCommand implements Runnable {
    @Option(names = "--port", description = "The API's port on 127.0.0.1. Default: ${DEFAULT-VALUE}.")
    int port = 8080;

    @Option(
            names = "--data",
            paramLabel = "<folder>",
            description = "Where orders, keys, mail and logs are kept. Default: ./data.")
    Path data = Path.of("data");

    @Option(names = "--hide-keys", description = "Prints no keys, even for the sandbox. With Stripe it never does.")
    boolean hideKeys;

    @Override
    public void run() {
        within("--port", port, 1, Ports.LAST);
        if (!Ports.isFree(port)) {
            throw new CommandException("Port " + port + " is in use or not allowed. Choose another with --port.");
        }
        var folder = DataFolder.lock(data);
        if (Files.exists(folder.restoring())) {
            throw new CommandException(
                    "A restore was cut off. Run it again, or delete " + folder.restoring() + " to start without it.");
        }
        var settings = new Settings(System.getenv(), folder, port);
        var shop = new LocalShop(folder, settings, System.out);
        Runtime.getRuntime().addShutdownHook(new Thread(shop::stop));

        shop.start();
        if (settings.usesSandbox()) {
            SampleCatalog.stockIfEmpty(shop);
        }
        System.out.println(new Welcome(shop, settings, folder, settings.usesSandbox() && !hideKeys).text());
        shop.supervise();
    }
}
