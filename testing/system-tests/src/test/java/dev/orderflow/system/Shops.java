package dev.orderflow.system;

import dev.orderflow.launcher.Home;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopBuilder;
import java.nio.file.Path;
import java.util.UUID;

/** Shops for tests. They start quickly, take over after 2 s, and leave their logs in target/shops. */
public final class Shops {
    private static Shop shared;

    private Shops() {}

    /**
     * One running shop for every test that only uses it as a customer or an owner would. Use SKUs and
     * user ids of your own ({@link #unique}), leave the books in order, and never close it or kill
     * its processes.
     */
    public static synchronized Shop shared() {
        if (shared == null) {
            shared = builder(Shops.class).start();
        }
        return shared;
    }

    /**
     * For a test class that needs a shop of its own, which it then closes. Its Redis time-out is long, so that a slow
     * disk causes no 503.
     */
    public static ShopBuilder builder(Class<?> test) {
        return Shop.builder()
                .quickStart()
                .set("ORDERFLOW_CLAIM_IDLE", "2s")
                .set("QUARKUS_REDIS_TIMEOUT", "30s")
                .logsIn(logFolder(test));
    }

    /** A new, empty folder's name, so that no test reads another's log. */
    public static Path logFolder(Class<?> test) {
        return Home.folder().resolve("testing/system-tests/target/shops").resolve(unique(test.getSimpleName()));
    }

    /** Such as laptop-3fa85f64. */
    public static String unique(String prefix) {
        return prefix + "-" + UUID.randomUUID().toString().substring(0, 8);
    }
}
