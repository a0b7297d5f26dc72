package dev.orderflow.rig;

import dev.orderflow.launcher.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says how a {@link Shop} differs from the default: the four services, one Redis, the sandbox gateway. */
public final class ShopBuilder {
    final Map<String, String> settings = new HashMap<>();
    final List<String> jvmFlags = new ArrayList<>();
    RedisTopology.Kind redisKind = RedisTopology.Kind.STANDALONE;
    List<String> redisArguments = List.of();
    boolean viaProxy;
    boolean splittable;

    @Nullable
    Path logFolder;

    private List<Role> roles = List.of(Role.standard());

    ShopBuilder() {}

    /** {@code redis(STANDALONE, "--maxmemory", "8mb")}. */
    public ShopBuilder redis(RedisTopology.Kind kind, String... arguments) {
        redisKind = kind;
        redisArguments = List.of(arguments);
        return this;
    }

    /** Sentinel or Cluster gets two replicas for each master, on a {@link Network} that can be split. */
    public ShopBuilder splittable() {
        splittable = true;
        return this;
    }

    /** The services to start, in place of all four. A role named twice gets two replicas. */
    public ShopBuilder services(Role... wanted) {
        roles = List.of(wanted);
        return this;
    }

    /** A setting for every service. An empty value unsets. */
    public ShopBuilder set(String setting, String value) {
        settings.put(setting, value);
        return this;
    }

    public ShopBuilder set(Map<String, String> more) {
        settings.putAll(more);
        return this;
    }

    /** Flags that follow config/jvm.options. */
    public ShopBuilder jvmFlags(List<String> flags) {
        jvmFlags.addAll(flags);
        return this;
    }

    /** See {@link Service#QUICK_START}. */
    public ShopBuilder quickStart() {
        return jvmFlags(Service.QUICK_START);
    }

    /** Every service reaches the standalone Redis through {@link Shop#proxy}. */
    public ShopBuilder viaProxy() {
        viaProxy = true;
        return this;
    }

    /** Keeps the services' logs here, where they outlast the shop. */
    public ShopBuilder logsIn(Path folder) {
        logFolder = folder;
        return this;
    }

    /** Returns once every service is ready. */
    public Shop start() {
        var shop = new Shop(this);
        try {
            roles.stream().map(role -> shop.launch(role, Map.of())).toList().forEach(Service::awaitReady);
            return shop;
        } catch (RuntimeException e) {
            shop.close();
            throw e;
        }
    }
}
