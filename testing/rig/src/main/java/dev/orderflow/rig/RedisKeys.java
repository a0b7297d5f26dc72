package dev.orderflow.rig;

import dev.orderflow.launcher.StoreId;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.commands.HashCommands;

/** Where a shop keeps things in Redis. The names are spelt out here, as the rig shares no code with the services. */
public final class RedisKeys {
    public static final String HOLDS = "holds:{stock}";
    public static final String COUNTS = "counts:{stock}";
    public static final String PRODUCTS = "products:{stock}";
    public static final String RECEIVED = "received:{stock}";
    public static final String GATEWAY = "orderflow:gateway";
    public static final String LEDGER = "sandbox:ledger";
    public static final String BALANCE = "sandbox:balance:{sandbox:ledger}";

    private RedisKeys() {}

    /** The hash tags of the store's partitions, such as <code>{0.17}</code>. */
    public static List<String> tags(HashCommands redis) {
        return List.of(redis.hget("orderflow:store", "tags").split(" ", -1));
    }

    /** The key of an order's hash. It searches the whole server, so it is for a small, standalone store. */
    public static String order(Jedis redis, String orderId) {
        return redis.keys("order:*:" + orderId).iterator().next();
    }

    /** A channel of notices. */
    public static String changes(HashCommands redis, String tag) {
        return "changes:" + StoreId.of(redis) + ":" + tag;
    }
}
