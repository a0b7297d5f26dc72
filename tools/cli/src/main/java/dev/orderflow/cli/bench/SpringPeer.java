package dev.orderflow.cli.bench;

import dev.orderflow.launcher.BearerKeys;
import dev.orderflow.launcher.Child;
import dev.orderflow.launcher.CommandException;
import dev.orderflow.launcher.Home;
import dev.orderflow.launcher.Ports;
import dev.orderflow.launcher.Role;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.MailSink;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.rig.Scratch;
import dev.orderflow.rig.ShopClient;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.resps.StreamEntry;

/** The pipeline in tools/spring-peer, as a process for each service, with the JVM's default heap, on config/redis.conf. */
final class SpringPeer implements Pipeline {
    private static final String PAID = "payment-results";
    private static final int PAGE = 10_000;

    private final Workload workload;
    private final MailSink mails = new MailSink(mail -> {});
    private final Scratch scratch = new Scratch();
    private final RedisServer server = RedisServer.start(scratch.folder());
    private final Jedis redis = server.client();
    private final Map<String, Child> services = new LinkedHashMap<>();
    private final int port = Ports.free();
    private final Thread atExit = new Thread(this::demolish);

    SpringPeer(Workload workload) {
        this.workload = workload;
        Runtime.getRuntime().addShutdownHook(atExit);
        workload.services().forEach(role -> services.put(role.module(), launch(role)));
        Wait.until("the peer to start", () -> {
            requireAlive();
            return redis.exists("orders", "inventory-results", PAID) == 3
                    && redis.xinfoGroups(PAID).size() == (workload.sendsMail() ? 2 : 1)
                    && !Ports.isFree(port);
        });
    }

    static boolean isBuilt() {
        return Files.exists(jar());
    }

    /** The peer checks no key. It gets one so that both sides read the same bytes. */
    @Override
    public ShopClient client() {
        return new ShopClient(URI.create("http://" + Ports.LOOPBACK + ":" + port), BearerKeys.generate());
    }

    @Override
    public List<RedisServer> masters() {
        return List.of(server);
    }

    @Override
    public Map<String, List<Long>> processes() {
        var processes = new LinkedHashMap<String, List<Long>>();
        services.forEach((name, child) -> processes.put(name, List.of(child.pid())));
        return processes;
    }

    /** It acknowledges a payment when it has sold the stock. */
    @Override
    public long finished() {
        requireAlive();
        long sold = redis.xinfoGroups(PAID).stream()
                .filter(group -> group.getName().equals("inventory"))
                .mapToLong(group ->
                        group.getGroupInfo().get("entries-read") instanceof Long read ? read - group.getPending() : 0)
                .sum();
        return workload.sendsMail() ? Math.min(sold, mails.count()) : sold;
    }

    /** Its orders have no history, but an entry's id is the millisecond in which it was added. */
    @Override
    public Map<String, Instant> paidAt(List<String> orderIds, Instant since) {
        Set<String> wanted = Set.copyOf(orderIds);
        var paidAt = new HashMap<String, Instant>();
        List<StreamEntry> page = redis.xrange(PAID, String.valueOf(since.toEpochMilli()), "+", PAGE);
        while (!page.isEmpty()) {
            for (StreamEntry entry : page) {
                String id = entry.getFields().get("id");
                if (wanted.contains(id)) {
                    paidAt.put(id, Instant.ofEpochMilli(entry.getID().getTime()));
                }
            }
            page = redis.xrange(PAID, "(" + page.get(page.size() - 1).getID(), "+", PAGE);
        }
        return paidAt;
    }

    @Override
    public List<String> audit(long orders) {
        long sold = Requests.SKUS.stream()
                .mapToLong(sku -> Long.parseLong(redis.hget("product:" + sku, "sold")))
                .sum();
        return sold == orders * Requests.UNITS_PER_ORDER
                ? List.of()
                : List.of(sold + " units are sold for " + orders + " orders.");
    }

    @Override
    public void stopServices() {
        services.values().forEach(Child::close);
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(atExit);
        redis.close();
        demolish();
    }

    private static Path jar() {
        return Home.folder().resolve("tools/spring-peer/target/peer.jar");
    }

    private void demolish() {
        stopServices();
        server.close();
        mails.close();
        scratch.close();
    }

    private Child launch(Role role) {
        var environment = new HashMap<>(System.getenv());
        // Spring would prefer these to its properties file, and they may name a Redis that is not ours to load.
        environment.keySet().removeIf(name -> name.startsWith("SPRING_") || name.startsWith("SERVER_"));
        environment.put("REDIS_PORT", String.valueOf(server.port()));
        environment.put("MAIL_PORT", mails.port());
        environment.put("HTTP_PORT", String.valueOf(role == Role.API ? port : Ports.free()));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new Child(
                List.of(java, "-jar", jar().toString(), role.name().toLowerCase(Locale.ROOT)),
                environment,
                scratch.folder().resolve(role.module() + ".log"));
    }

    private void requireAlive() {
        services.forEach((name, child) -> {
            if (!child.isAlive()) {
                throw new CommandException("The peer's " + name + " has ended:\n" + child.log());
            }
        });
    }
}
