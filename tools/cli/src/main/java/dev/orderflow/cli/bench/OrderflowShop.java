package dev.orderflow.cli.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.orderflow.launcher.Reply;
import dev.orderflow.launcher.Role;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.MailSink;
import dev.orderflow.rig.RedisKeys;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.rig.RedisTopology;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.rig.ShopClient.Audit;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Response;
import redis.clients.jedis.UnifiedJedis;

/** Orderflow as it ships: config/jvm.options, config/redis.conf, and every default that the workload leaves alone. */
final class OrderflowShop implements Pipeline {
    /** Longer than a worker's XREADGROUP blocks. */
    private static final Duration LAST_READ = Duration.ofMillis(1_200);

    private final Workload workload;
    private final MailSink mails = new MailSink(mail -> {});
    private final Shop shop;
    private final UnifiedJedis redis;

    OrderflowShop(Workload workload, RedisTopology.Kind kind) {
        this.workload = workload;
        this.shop = Shop.builder()
                .redis(kind)
                .set("QUARKUS_MAILER_PORT", mails.port())
                .services()
                .start();
        this.redis = shop.redis().client();
        add(workload.services());
    }

    void add(List<Role> roles) {
        roles.forEach(role -> shop.launch(role, role == Role.PAYMENT ? workload.paymentSettings() : Map.of()));
        shop.services().forEach(Service::awaitReady);
    }

    /** Frozen and not stopped, so that it comes back warm. */
    void freezeInventory() {
        shop.service(Role.INVENTORY).freeze();
        Wait.pause(LAST_READ);
    }

    void thawInventory() {
        shop.service(Role.INVENTORY).thaw();
    }

    @Override
    public ShopClient client() {
        return shop.client();
    }

    @Override
    public List<RedisServer> masters() {
        return shop.redis().masters();
    }

    @Override
    public Map<String, List<Long>> processes() {
        return shop.services().stream()
                .collect(groupingBy(Service::module, LinkedHashMap::new, mapping(Service::pid, toList())));
    }

    @Override
    public long finished() {
        // For a service that has died, this fails with the end of its log.
        shop.services().stream().filter(service -> !service.isAlive()).forEach(Service::awaitReady);
        return workload.sendsMail() ? Math.min(sold(), mails.count()) : sold();
    }

    /** Asks every partition for every order, which spares the benchmark from knowing how ids map to partitions. */
    @Override
    public Map<String, Instant> paidAt(List<String> orderIds, Instant since) {
        var paidAt = new HashMap<String, Instant>();
        for (String tag : RedisKeys.tags(redis)) {
            var replies = new HashMap<String, Response<String>>();
            try (var pipeline = redis.pipelined()) {
                orderIds.forEach(id -> replies.put(id, pipeline.hget("order:" + tag + ":" + id, "at:paid")));
            }
            replies.forEach((id, micros) -> {
                if (micros.get() != null) {
                    paidAt.put(id, Instant.EPOCH.plus(Long.parseLong(micros.get()), ChronoUnit.MICROS));
                }
            });
        }
        return paidAt;
    }

    @Override
    public List<String> audit(long orders) {
        Reply audit = client().auditing().send().ok();
        var problems = new ArrayList<>(audit.as(Audit.class).problems());
        if (audit.json().path("orders").asLong() < orders) {
            problems.add("The store holds " + audit.json().path("orders") + " of " + orders + " accepted orders.");
        }
        return problems;
    }

    @Override
    public void stopServices() {
        shop.services().forEach(Service::kill);
    }

    @Override
    public void close() {
        redis.close();
        shop.close();
        mails.close();
    }

    /** A product's counts are "stock reserved sold". */
    private long sold() {
        return redis.hvals(RedisKeys.COUNTS).stream()
                        .mapToLong(counts -> Long.parseLong(counts.split(" ", -1)[2]))
                        .sum()
                / Requests.UNITS_PER_ORDER;
    }
}
