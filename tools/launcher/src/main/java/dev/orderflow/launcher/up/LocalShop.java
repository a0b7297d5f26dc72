package dev.orderflow.launcher.up;

import dev.orderflow.launcher.Call;
import dev.orderflow.launcher.CommandException;
import dev.orderflow.launcher.LocalMailServer;
import dev.orderflow.launcher.Role;
import dev.orderflow.launcher.Server;
import dev.orderflow.launcher.ServiceProcess;
import dev.orderflow.launcher.Wait;
import java.io.PrintStream;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts the processes, starts again those that die, and stops them in order. */
final class LocalShop {
    private static final Duration SLOW_START = Duration.ofSeconds(30);
    private static final Duration CHECK_EVERY = Duration.ofMillis(250);

    private final DataFolder folder;
    private final Settings settings;
    private final PrintStream out;
    private final List<ServiceProcess> services = new CopyOnWriteArrayList<>();
    private final Map<Server, Backoff> backoffs = new HashMap<>();
    private @Nullable PrivateRedis redis;
    private @Nullable LocalMailServer mailbox;
    private boolean stopping;

    LocalShop(DataFolder folder, Settings settings, PrintStream out) {
        this.folder = folder;
        this.settings = settings;
        this.out = out;
    }

    /** Returns once all services are ready. */
    void start() {
        out.println("Starting Orderflow on " + folder.path() + " ...");
        launch();
        for (ServiceProcess service : services) {
            if (!Wait.atMost(SLOW_START, () -> !service.isAlive() || service.isReady())) {
                out.println("Still waiting for " + service + ". Its log is " + service.logFile());
            }
            Wait.atMost(Wait.WHOLE_STORE, () -> !service.awaitsMigration());
            if (isStopping()) {
                throw new CommandException("Stopped before the shop was up.");
            }
            service.awaitReady();
        }
    }

    URI url() {
        return services.get(0).url();
    }

    /** A request to order-api with the admin key. */
    Call call(String method, String path) {
        return new Call(url().resolve(path), method).key(settings.adminKey());
    }

    /** Returns when the shop is stopped. */
    void supervise() {
        while (!isStopping()) {
            restartEnded();
            Wait.pause(CHECK_EVERY);
        }
    }

    /** The services drain first, because they need Redis and the mailbox to finish what they hold. */
    synchronized void stop() {
        stopping = true;
        services.forEach(ServiceProcess::terminate);
        services.forEach(ServiceProcess::stop);
        if (mailbox != null) {
            mailbox.close();
        }
        redis().ifPresent(PrivateRedis::stop);
        out.println("Stopped.");
    }

    List<ServiceProcess> services() {
        return List.copyOf(services);
    }

    /** Empty when the owner has named a Redis. */
    synchronized Optional<PrivateRedis> redis() {
        return Optional.ofNullable(redis);
    }

    private synchronized void launch() {
        var environment = new HashMap<>(settings.values());
        folder.write(DataFolder.STORE_LOCATION, settings.namesRedis() ? DataFolder.OUTSIDE : "here");
        if (!settings.namesRedis()) {
            redis = new PrivateRedis(folder.redisPort(), folder.redis(), settings.get(Settings.REDIS_PASSWORD));
            redis.launch();
            redis.awaitReady();
            environment.put("QUARKUS_REDIS_HOSTS", redis.url());
        }
        if (!settings.namesMailServer()) {
            mailbox = new LocalMailServer(folder.mail());
            mailbox.start();
            mailbox.environment().forEach(environment::putIfAbsent);
            environment.put("QUARKUS_MAILER_PORT", String.valueOf(mailbox.port()));
        }
        for (Role role : settings.namesWebhook() ? Role.values() : Role.standard()) {
            var own = new HashMap<>(environment);
            own.keySet().removeIf(name -> role != Role.WEBHOOK && Settings.isForWebhooks(name));
            if (role == Role.API) {
                // An erasure deletes mails there, also those from before the owner named a mail server.
                own.put("ORDERFLOW_LOCAL_MAILBOX", folder.path().resolve("mail").toString());
            }
            var service = new ServiceProcess(role.module(), role.module(), own, List.of(), folder.logs());
            services.add(service);
            service.launch();
        }
    }

    private synchronized void restartEnded() {
        if (stopping) {
            return;
        }
        Stream.concat(redis().stream(), services.stream())
                .filter(server -> !server.isAlive())
                .forEach(server -> {
                    if (backoffs.computeIfAbsent(server, first -> new Backoff()).allowsAnotherStart()) {
                        int code = server.awaitExit();
                        if (server instanceof ServiceProcess service) {
                            service.takeNextConsumerName();
                        }
                        server.launch();
                        out.printf(
                                "%s ended with code %d, and is starting again as pid %d. Its log is %s%n",
                                server, code, server.pid(), server.logFile());
                    }
                });
    }

    private synchronized boolean isStopping() {
        return stopping;
    }

    /** The first restart is immediate. A process that keeps ending waits longer each time, up to 16 s. */
    private static final class Backoff {
        private static final long LONGEST_NANOS = Duration.ofSeconds(16).toNanos();
        private static final long FIRST_NANOS = Duration.ofSeconds(1).toNanos();

        private long lastStart = System.nanoTime();
        private long gap;

        boolean allowsAnotherStart() {
            long since = System.nanoTime() - lastStart;
            if (since < gap) {
                return false;
            }
            gap = since > 2 * LONGEST_NANOS || gap == 0 ? FIRST_NANOS : Math.min(2 * gap, LONGEST_NANOS);
            lastStart = System.nanoTime();
            return true;
        }
    }
}
