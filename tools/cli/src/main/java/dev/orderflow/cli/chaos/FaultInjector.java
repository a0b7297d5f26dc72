package dev.orderflow.cli.chaos;

import dev.orderflow.launcher.Role;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.ClusterRedis;
import dev.orderflow.rig.FaultTarget;
import dev.orderflow.rig.MailSink;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.rig.RedisTopology;
import dev.orderflow.rig.SentinelRedis;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.StandaloneRedis;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.params.ClientKillParams;

/**
 * Injects faults one at a time, in shuffled order, so that every kind comes before any comes again.
 * Each starts from a healthy Redis.
 */
final class FaultInjector {
    private static final int CUTS = 5;
    private static final String STOCK_TAG = "{stock}";

    private final Shop shop;
    private final MailSink mailServer;
    private final RedisTopology redis;
    private final Random random;
    private final Consumer<String> announce;
    private final Runnable restartCrashed;
    private final RedisFaults redisFaults;
    private final Deque<Runnable> upcoming = new ArrayDeque<>();

    FaultInjector(
            Shop shop,
            MailSink mailServer,
            long seed,
            Consumer<String> announce,
            Runnable awaitOrders,
            Runnable restartCrashed) {
        this.shop = shop;
        this.mailServer = mailServer;
        this.redis = shop.redis();
        this.random = new Random(seed);
        this.announce = announce;
        this.restartCrashed = restartCrashed;
        this.redisFaults = new RedisFaults(shop, random, announce, awaitOrders);
    }

    /** Returns once the fault is over and its target is back or, if it is a worker, starting. The other services must recover by themselves. */
    void injectNext() {
        if (upcoming.isEmpty()) {
            // The faults most likely to lose data come first, so that a short run has them.
            upcoming.addAll(shuffled(priorityFaults()));
            upcoming.addAll(shuffled(otherFaults()));
        }
        upcoming.remove().run();
        redis.awaitHealthy();
    }

    private List<Runnable> priorityFaults() {
        var faults = new ArrayList<Runnable>(redisFaults.priority());
        faults.add(this::killMaster);
        if (redis instanceof SentinelRedis sentinel) {
            faults.add(() -> failOver(sentinel));
        } else if (redis instanceof ClusterRedis cluster) {
            faults.add(() -> moveSlots(cluster));
        } else {
            faults.add(this::cutConnections);
            for (Role role : List.of(Role.API, Role.INVENTORY, Role.EMAIL)) {
                faults.add(() -> kill(any(shop.services(role))));
            }
            faults.add(() -> freeze(any(shop.services(Role.PAYMENT))));
        }
        faults.add(() -> kill(any(shop.services(Role.PAYMENT))));
        return faults;
    }

    private List<Runnable> otherFaults() {
        var faults = new ArrayList<Runnable>(redisFaults.others());
        for (Role role : Role.standard()) {
            faults.add(() -> kill(any(shop.services(role))));
            faults.add(() -> freeze(any(shop.services(role))));
        }
        faults.add(() -> terminate(any(shop.services())));
        faults.add(() -> freeze(any(redis.masters())));
        faults.add(() -> kill(any(redis.servers())));
        faults.add(this::cutConnections);
        faults.add(this::stopMailServer);
        return faults;
    }

    private void kill(FaultTarget server) {
        awaitUp(server);
        announce.accept("kill -9 " + describe(server));
        server.kill();
        pause(0, 2_000);
        startAgain(server);
    }

    /** The next fault can meet a worker in the middle of its start. */
    private void startAgain(FaultTarget server) {
        server.launch();
        if (!(server instanceof Service service) || service.module().equals(Role.API.module())) {
            server.awaitReady();
        }
    }

    /** Where there is a replica, the master stays away until that has taken over. */
    private void killMaster() {
        List<RedisServer> masters = redis.masters();
        RedisServer master = any(masters);
        if (redis instanceof StandaloneRedis) {
            kill(master);
            return;
        }
        announce.accept("kill -9 " + describe(master) + " until its replica takes over");
        master.kill();
        Wait.until("a replica to take over", () -> redis.masters().size() == masters.size());
        master.restart();
    }

    /** Mostly for longer than the claim time, so that its entries have been claimed by another consumer when it resumes. */
    private void freeze(FaultTarget server) {
        awaitUp(server);
        int millis = random.nextInt(1_500, 5_000);
        announce.accept("SIGSTOP " + describe(server) + " for " + millis + " ms");
        server.freeze();
        Wait.pause(Duration.ofMillis(millis));
        server.thaw();
    }

    private void terminate(Service service) {
        awaitUp(service);
        announce.accept("SIGTERM " + service);
        service.stop();
        startAgain(service);
    }

    /** One that has ended by itself is counted as a crash, and started again. */
    private void awaitUp(FaultTarget server) {
        if (server instanceof Service service) {
            Wait.until(service + " to start", () -> {
                restartCrashed.run();
                return service.isReady();
            });
        }
    }

    private void cutConnections() {
        announce.accept("cut every connection to Redis, " + CUTS + " times");
        for (int cut = 0; cut < CUTS; cut++) {
            if (redis instanceof StandaloneRedis) {
                shop.proxy().cut();
            } else {
                redis.masters().forEach(FaultInjector::dropClients);
            }
            pause(50, 400);
        }
    }

    private void stopMailServer() {
        announce.accept("stop the mail server");
        mailServer.close();
        pause(1_000, 3_000);
        mailServer.start();
    }

    private void failOver(SentinelRedis sentinel) {
        announce.accept("SENTINEL FAILOVER");
        sentinel.failOver();
    }

    private void moveSlots(ClusterRedis cluster) {
        List<String> partitions;
        try (UnifiedJedis client = cluster.client()) {
            partitions = shuffled(RedisKeys.tags(client));
        }
        List<String> tags = List.of(partitions.get(0), partitions.get(partitions.size() - 1), STOCK_TAG);
        announce.accept("move the slots of " + String.join(" ", tags) + " to other masters");
        tags.forEach(cluster::moveSlotOf);
    }

    private static void dropClients(RedisServer server) {
        try (Jedis client = server.client()) {
            client.clientKill(ClientKillParams.clientKillParams().type(ClientType.NORMAL));
        }
    }

    private String describe(FaultTarget server) {
        if (server instanceof RedisServer node && !(redis instanceof StandaloneRedis)) {
            return (node.info("replication", "role").equals("master") ? "master " : "replica ") + node;
        }
        return server.name();
    }

    private void pause(int leastMillis, int mostMillis) {
        Wait.pause(Duration.ofMillis(random.nextInt(leastMillis, mostMillis)));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private <T> List<T> shuffled(List<T> items) {
        var copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }
}
