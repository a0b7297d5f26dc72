package dev.orderflow.system.deploy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.BearerKeys;
import dev.orderflow.launcher.Home;
import dev.orderflow.launcher.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The compose files as Compose itself merges and fills them in, which needs no Docker engine. */
record Compose(JsonNode services) {
    static final String FILE = "docker-compose.yml";
    static final String STRIPE_FILE = "docker-compose.stripe.yml";

    /** The least that the Stripe file accepts. */
    static final Map<String, String> OWNERS_SETTINGS = Map.of(
            "ORDERFLOW_SHOP_KEY",
            BearerKeys.generate(),
            "ORDERFLOW_ADMIN_KEY",
            BearerKeys.generate(),
            "QUARKUS_REDIS_PASSWORD",
            BearerKeys.generate(),
            "ORDERFLOW_STRIPE_KEY",
            "sk_test_" + BearerKeys.generate(),
            "QUARKUS_MAILER_HOST",
            "smtp.example.com",
            "QUARKUS_MAILER_FROM",
            "owner@example.com");

    static final Compose SANDBOX = of(config(Map.of(), FILE));
    static final Compose STRIPE = of(config(OWNERS_SETTINGS, FILE, STRIPE_FILE));

    static Tool config(Map<String, String> shell, String... files) {
        var command = new ArrayList<>(
                Home.program("docker-compose").isPresent() ? List.of("docker-compose") : List.of("docker", "compose"));
        command.addAll(List.of("--env-file", Home.folder() + "/testing/system-tests/src/test/resources/empty.env"));
        command.addAll(List.of("--profile", "tracing", "--profile", "webhooks"));
        for (String file : files) {
            command.addAll(List.of("-f", file));
        }
        command.add("config");
        return Tool.run(shell, command);
    }

    static Compose of(Tool config) {
        return new Compose(Documents.parse(config.succeeded()).get(0).get("services"));
    }

    Container container(Role role) {
        return new Container(role, Documents.strings(services.get(role.module()).get("environment")));
    }

    List<Container> containers(Role... roles) {
        return List.of(roles).stream().map(this::container).toList();
    }

    List<String> redisCommand() {
        return services.at("/redis/command").valueStream().map(JsonNode::asText).toList();
    }
}
