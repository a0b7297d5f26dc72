package dev.orderflow.system.deploy;

import static dev.orderflow.system.deploy.Manifests.containerOf;
import static dev.orderflow.system.deploy.Manifests.deployment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.Role;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.Service;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Redis and the packaged services, started as the manifests say. */
class KubernetesIT {
    private static Rehearsal cluster;

    @BeforeAll
    static void apply() {
        JsonNode redis = Manifests.get("StatefulSet", "redis");
        Map<String, String> environment = Manifests.environment(redis);
        List<String> command = Stream.of("command", "args")
                .flatMap(part -> containerOf(redis).get(part).valueStream())
                .map(JsonNode::asText)
                .map(word -> word.startsWith("$(") ? environment.get(word.substring(2, word.length() - 1)) : word)
                .toList();
        cluster = new Rehearsal(KubernetesIT.class, command);
        cluster.start(Stream.of(Role.values()).map(Manifests::container).toList());
    }

    @AfterAll
    static void delete() {
        cluster.close();
    }

    @Test
    void anOrderIsPaidMailedAndPosted() {
        String id = cluster.placeOneOrder();

        assertThat(cluster.mailbox().awaitMail(id, "receipt").header("From")).contains("shop@example.com");
        cluster.receiver().await(id, "order.paid");
    }

    @ParameterizedTest
    @EnumSource
    void everyProbeAndTheScrapeAreAnswered(Role role) {
        Service service = cluster.service(role);
        JsonNode scrape = Manifests.get("ServiceMonitor", "orderflow").at("/spec/endpoints/0");
        List<JsonNode> probes = containerOf(deployment(role)).findValues("httpGet");

        assertThat(Stream.concat(probes.stream(), Stream.of(scrape))).hasSize(4).allSatisfy(request -> {
            assertThat(Manifests.port(deployment(role), request.get("port")))
                    .isEqualTo(Manifests.container(role).managementPort());
            assertThat(service.management(request.get("path").asText()).status())
                    .isEqualTo(200);
        });
    }

    @Test
    void withRedisAwayTheApiStaysInTheServiceAndAnswers503() {
        Service api = cluster.service(Role.API);
        JsonNode container = containerOf(deployment(Role.API));
        cluster.redis().kill();
        try {
            await().atMost(Wait.PATIENCE).until(() -> !api.isReady());

            api.management(container.at("/readinessProbe/httpGet/path").asText())
                    .expect(200);
            api.management(container.at("/startupProbe/httpGet/path").asText()).expect(503);
            cluster.admin().placing(Cart.of("laptop", 1)).send().expect(503);
        } finally {
            cluster.redis().restart();
            cluster.services().forEach(Service::awaitReady);
        }
    }

    @Test
    void theApiServiceLeadsToTheHttpPort() {
        JsonNode target = Manifests.get("Service", "order-api").at("/spec/ports/0/targetPort");

        assertThat(Manifests.port(deployment(Role.API), target))
                .isEqualTo(Manifests.container(Role.API).httpPort());
    }

    @ParameterizedTest
    @EnumSource(names = "API", mode = EnumSource.Mode.EXCLUDE)
    void aWorkerConsumesUnderItsPodsName(Role role) {
        await().atMost(Wait.PATIENCE)
                .untilAsserted(
                        () -> assertThat(cluster.admin().get("/admin/streams").findValuesAsText("name"))
                                .anyMatch(consumer -> consumer.startsWith(Manifests.podName(deployment(role)))));
    }
}
