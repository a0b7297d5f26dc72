package dev.orderflow.launcher.up;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.BearerKeys;
import dev.orderflow.launcher.Call;
import dev.orderflow.launcher.CommandException;
import dev.orderflow.launcher.Ports;
import dev.orderflow.launcher.Role;
import dev.orderflow.launcher.Server;
import dev.orderflow.launcher.ServiceProcess;
import dev.orderflow.launcher.StoreId;
import dev.orderflow.launcher.Wait;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** A store in a Redis of its own, which no shop uses. Loading it is the check that its files are whole. */
final class StoreCopy implements AutoCloseable {
    record Audit(long orders, boolean ok, List<String> problems) {}

    private final String password = BearerKeys.generate();
    private final PrivateRedis redis;

    private StoreCopy(Path folder, String appendOnly, Path source) {
        redis = new PrivateRedis(Ports.free(), folder, password, "--appendonly", appendOnly, "--maxmemory", "0");
        try {
            start(redis, source + " is damaged, or is from a newer Redis than this one.");
            try (Jedis client = redis.client(Wait.WHOLE_STORE)) {
                if (!client.exists("orderflow:store")) {
                    throw new CommandException(source + " holds Redis data, but no Orderflow store.");
                }
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Loads the folder's append-only files. An error names the source that they were copied from. */
    static StoreCopy ofAppendOnlyFiles(Path folder, Path source) {
        return new StoreCopy(folder, "yes", source);
    }

    /** Loads the folder's dump.rdb, and changes that file only on {@link #save}. */
    static StoreCopy ofSnapshot(Path folder, Path source) {
        return new StoreCopy(folder, "no", source);
    }

    /** Whether the services found their store gone, and made this empty one in its place. */
    boolean replacesAVanishedStore() {
        try (Jedis client = redis.client(Wait.WHOLE_STORE)) {
            return client.hexists("orderflow:store", "vanishedAt");
        }
    }

    String id() {
        try (Jedis client = redis.client(Wait.WHOLE_STORE)) {
            return StoreId.of(client);
        }
    }

    /** Writes the whole store as one file. */
    Path save() {
        try (Jedis client = redis.client(Wait.WHOLE_STORE)) {
            client.save();
            return redis.folder().resolve(BackupFile.SNAPSHOT);
        } catch (JedisException e) {
            throw new CommandException("Redis could not write to " + redis.folder() + ". Is the disk full? " + e, e);
        }
    }

    /** Runs order-api alone and with none of the owner's settings, so no card is charged and nothing is sent. */
    Audit audit() {
        String key = BearerKeys.generate();
        Map<String, String> settings = Map.ofEntries(
                Map.entry("QUARKUS_REDIS_HOSTS", redis.url()),
                Map.entry(Settings.REDIS_PASSWORD, password),
                Map.entry(Settings.ADMIN_KEY, key),
                Map.entry(Settings.SHOP_KEY, BearerKeys.generate()),
                Map.entry("ORDERFLOW_DURABILITY", "relaxed"),
                // The audit is of what the backup holds, so nothing may be repaired before it.
                Map.entry("ORDERFLOW_REPAIR_EVERY", "24h"));
        String module = Role.API.module();
        try (var api = new ServiceProcess(module, module, settings, List.of(), redis.folder())) {
            start(api, "This release cannot open the store.");
            JsonNode report = new Call(api.url().resolve("/admin/audit"), "GET")
                    .key(key)
                    .timeout(Wait.WHOLE_STORE)
                    .send()
                    .ok()
                    .json();
            return withoutUnreadGroups(report);
        }
    }

    /** No worker runs here, so it is no problem that nothing reads for a group. */
    private static Audit withoutUnreadGroups(JsonNode report) {
        List<String> problems = report.path("problems")
                .valueStream()
                .map(JsonNode::asText)
                .filter(problem -> !problem.startsWith("Nothing reads for the group"))
                .toList();
        int leftOut = report.path("problems").size() - problems.size();
        return new Audit(
                report.path("orders").asLong(), report.path("problemCount").asInt() == leftOut, problems);
    }

    @Override
    public void close() {
        redis.close();
    }

    private static void start(Server server, String meaningOfFailure) {
        server.launch();

        try {
            server.awaitReady(Wait.WHOLE_STORE);
        } catch (CommandException e) {
            throw new CommandException(meaningOfFailure + "\n" + e.getMessage(), e);
        }
    }
}
