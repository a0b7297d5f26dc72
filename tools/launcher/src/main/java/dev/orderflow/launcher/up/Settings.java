package dev.orderflow.launcher.up;

import dev.orderflow.launcher.CommandException;
import dev.orderflow.launcher.Ports;
import dev.orderflow.launcher.ServiceProcess;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The services' settings: the owner's own, with defaults for the rest. The services listen on loopback only. */
final class Settings {
    static final String SHOP_KEY = "ORDERFLOW_SHOP_KEY";
    static final String ADMIN_KEY = "ORDERFLOW_ADMIN_KEY";
    static final String REDIS_PASSWORD = "QUARKUS_REDIS_PASSWORD";
    static final String GATEWAY_FILE = "gateway";

    private static final String GATEWAY = "ORDERFLOW_PAYMENT_GATEWAY";
    private static final String SANDBOX = "sandbox";
    private static final String STRIPE = "stripe";

    private final Map<String, String> values;
    private final Map<String, Path> secretFiles = new HashMap<>();

    Settings(Map<String, String> environment, DataFolder folder, int port) {
        values = new HashMap<>(environment);
        values.entrySet()
                .removeIf(entry -> !ServiceProcess.isSetting(entry.getKey())
                        || entry.getValue().isEmpty());

        generateUnlessSet(SHOP_KEY, folder, "shop.key");
        generateUnlessSet(ADMIN_KEY, folder, "admin.key");
        if (!namesRedis()) {
            generateUnlessSet(REDIS_PASSWORD, folder, "redis.password");
        }
        values.computeIfAbsent(GATEWAY, unset -> sandboxUnlessStripeIsMeant(folder));
        if (!usesSandbox() && get("ORDERFLOW_STRIPE_KEY").contains("_live_") && !namesMailServer()) {
            throw new CommandException("ORDERFLOW_STRIPE_KEY is a live key, but receipts would only be saved to files."
                    + " Set QUARKUS_MAILER_HOST to your mail server: see docs/going-live.md.");
        }
        // The services run in another working folder.
        values.computeIfPresent(
                "ORDERFLOW_MAIL_TEMPLATES",
                (name, path) -> Path.of(path).toAbsolutePath().toString());

        values.put("QUARKUS_HTTP_HOST", Ports.LOOPBACK);
        values.put("QUARKUS_HTTP_PORT", String.valueOf(port));
        values.put("QUARKUS_MANAGEMENT_HOST", Ports.LOOPBACK);
        values.remove("QUARKUS_MANAGEMENT_PORT");
        folder.write(GATEWAY_FILE, get(GATEWAY));
    }

    private void generateUnlessSet(String setting, DataFolder folder, String file) {
        if (!values.containsKey(setting)) {
            values.put(setting, folder.key(file));
            secretFiles.put(setting, folder.path().resolve(file));
        }
    }

    /** A forgotten variable must not have the sandbox approve a real shop's orders. */
    private String sandboxUnlessStripeIsMeant(DataFolder folder) {
        String choose = " Set " + GATEWAY + " to stripe or to sandbox.";
        if (values.containsKey("ORDERFLOW_STRIPE_KEY")) {
            throw new CommandException("ORDERFLOW_STRIPE_KEY is set, but no gateway is." + choose);
        }
        if (folder.read(GATEWAY_FILE).filter(STRIPE::equalsIgnoreCase).isPresent()) {
            throw new CommandException(folder.path() + " last ran with Stripe. Set " + GATEWAY
                    + " to stripe, or give the sandbox another folder with --data.");
        }
        return SANDBOX;
    }

    Map<String, String> values() {
        return Map.copyOf(values);
    }

    boolean usesSandbox() {
        return get(GATEWAY).equalsIgnoreCase(SANDBOX);
    }

    boolean namesRedis() {
        return values.containsKey("QUARKUS_REDIS_HOSTS");
    }

    boolean namesWebhook() {
        return values.keySet().stream().anyMatch(Settings::isForWebhooks);
    }

    /** Also a misspelling without the S, which the webhook worker then refuses. */
    static boolean isForWebhooks(String setting) {
        return setting.startsWith("ORDERFLOW_WEBHOOK");
    }

    boolean namesMailServer() {
        return values.containsKey("QUARKUS_MAILER_HOST");
    }

    String shopKey() {
        return firstOf(SHOP_KEY);
    }

    String adminKey() {
        return firstOf(ADMIN_KEY);
    }

    /** Where a generated secret is kept. Empty if the owner has set it. */
    Optional<Path> fileOf(String secret) {
        return Optional.ofNullable(secretFiles.get(secret));
    }

    String get(String name) {
        return values.getOrDefault(name, "");
    }

    private String firstOf(String keyList) {
        return get(keyList).split(",", 2)[0].strip();
    }
}
