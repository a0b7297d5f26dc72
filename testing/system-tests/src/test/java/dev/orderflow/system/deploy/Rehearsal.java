package dev.orderflow.system.deploy;

import static dev.orderflow.launcher.Ports.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Mailbox;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.system.Shops;
import dev.orderflow.system.webhooks.Receiver;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A deployment's containers as processes. Addresses move to free loopback ports, and nothing else changes. */
final class Rehearsal implements AutoCloseable {
    private final List<Service> services = new ArrayList<>();
    private final Map<String, String> keys = new HashMap<>();
    private final Path logs;
    private final RedisServer redis;
    private final Mailbox mailbox;
    private final Receiver receiver = new Receiver("CRM");

    /** The Redis command is redis-server, the settings file, then the arguments that count here. */
    Rehearsal(Class<?> test, List<String> redisCommand) {
        logs = Shops.logFolder(test);
        redis = RedisServer.start(redisCommand.stream().skip(2).toArray(String[]::new));
        mailbox = new Mailbox(logs.resolve("mail"));
    }

    void start(List<Container> containers) {
        containers.stream().map(this::launch).toList().forEach(Service::awaitReady);
    }

    List<Service> services() {
        return services;
    }

    Service service(Role role) {
        return services.stream()
                .filter(service -> service.module().equals(role.module()))
                .findFirst()
                .orElseThrow();
    }

    RedisServer redis() {
        return redis;
    }

    Mailbox mailbox() {
        return mailbox;
    }

    /** The endpoint that the owner's own file gives the webhook worker. */
    Receiver receiver() {
        return receiver;
    }

    Path folder() {
        return logs;
    }

    ShopClient admin() {
        return new ShopClient(service(Role.API).url(), keys.get("ORDERFLOW_ADMIN_KEY"));
    }

    /** Runs the workflow's script, which fails unless its order is paid, and returns the order's id. */
    String placeOneOrder() {
        String output = Tool.run(
                        keys, List.of(".github/one-order.sh", admin().url().toString()))
                .succeeded();
        return Documents.matches("\"id\":\"([^\"]+)\"", output).get(0);
    }

    @Override
    public void close() {
        services.forEach(Service::close);
        mailbox.close();
        receiver.close();
        redis.close();
    }

    private Service launch(Container container) {
        var environment = new HashMap<>(container.environment());
        assertThat(environment.remove("QUARKUS_HTTP_HOST")).isEqualTo("0.0.0.0");
        assertThat(environment.remove("QUARKUS_MANAGEMENT_HOST")).isEqualTo("0.0.0.0");
        environment.remove("QUARKUS_HTTP_PORT");
        environment.remove("QUARKUS_MANAGEMENT_PORT");
        assertThat(environment.put("QUARKUS_REDIS_HOSTS", redis.url())).isEqualTo("redis://redis:6379");
        environment.replace("QUARKUS_MAILER_HOST", LOOPBACK);
        environment.replace("QUARKUS_MAILER_PORT", String.valueOf(mailbox.port()));
        if (container.role() == Role.WEBHOOK) {
            environment.putAll(receiver.settings());
        }
        if (container.role() == Role.API) {
            keys.put("ORDERFLOW_SHOP_KEY", environment.get("ORDERFLOW_SHOP_KEY"));
            keys.put("ORDERFLOW_ADMIN_KEY", environment.get("ORDERFLOW_ADMIN_KEY"));
        }

        String module = container.role().module();
        var service = new Service(module, module + "-" + services.size(), environment, Service.QUICK_START, logs);
        services.add(service);
        service.launch();
        return service;
    }
}
