package dev.orderflow.system.deploy;

import static dev.orderflow.system.deploy.Manifests.all;
import static dev.orderflow.system.deploy.Manifests.containerOf;
import static dev.orderflow.system.deploy.Manifests.deployment;
import static dev.orderflow.system.deploy.Manifests.get;
import static dev.orderflow.system.deploy.Manifests.name;
import static dev.orderflow.system.deploy.Manifests.pod;
import static dev.orderflow.system.deploy.Manifests.port;
import static dev.orderflow.system.deploy.Manifests.workloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.orderflow.launcher.Role;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ManifestsIT {
    /** The one resource outside the shop's namespace. */
    private static final String KEDA_POLICY = "orderflow-keda";

    /** fabric8 keeps unknown fields through an any-setter. Without it, they are errors. */
    private static final ObjectMapper STRICT = new ObjectMapper()
            .setAnnotationIntrospector(new JacksonAnnotationIntrospector() {
                @Override
                public Boolean hasAnySetter(Annotated member) {
                    return false;
                }
            });

    @Test
    void builtInKindsHaveNoUnknownField() {
        assertThat(Stream.concat(Manifests.BASE.stream(), Manifests.ADDONS.stream()))
                .filteredOn(resource -> !all("ScaledObject", "ServiceMonitor").contains(resource))
                .isNotEmpty()
                .allSatisfy(resource -> assertThat(parse(resource).getClass().getSimpleName())
                        .isEqualTo(resource.get("kind").asText()));
    }

    @Test
    void theStrictParserRefusesAMisspeltField() {
        JsonNode misspelt = deployment(Role.API).deepCopy();
        ((ObjectNode) containerOf(misspelt)).putObject("readynessProbe");

        assertThatThrownBy(() -> parse(misspelt)).hasMessageContaining("readynessProbe");
    }

    @Test
    void everyResourceInTheFolderIsRendered() {
        List<JsonNode> written = Documents.below("k8s", ".yaml").stream()
                .flatMap(file -> Documents.parse(Documents.text(file)).stream())
                .filter(document -> !document.get("kind").asText().equals("Kustomization"))
                .toList();

        assertThat(written)
                .isNotEmpty()
                .allSatisfy(resource -> assertThat(all(resource.get("kind").asText()))
                        .map(Manifests::name)
                        .containsOnlyOnce(name(resource)));
    }

    @Test
    void theBaseNeedsNoOperatorAndHoldsNoSecret() {
        assertThat(Manifests.BASE)
                .map(resource -> resource.get("apiVersion").asText())
                .containsOnly("v1", "apps/v1", "policy/v1", "networking.k8s.io/v1");
        assertThat(all("Secret")).isEmpty();
        assertThat(Manifests.secretKeysIn(".github/workflows/ci.yml")).hasSameElementsAs(Manifests.SECRET.keySet());
    }

    @Test
    void everyPodIsConfinedBoundedAndProbed() {
        assertThat(workloads()).hasSize(Role.values().length + 2).allSatisfy(workload -> {
            assertThat(Documents.strings(pod(workload)))
                    .containsEntry("enableServiceLinks", "false")
                    .containsEntry("automountServiceAccountToken", "false");
            assertThat(pod(workload).at("/securityContext/runAsNonRoot").asBoolean())
                    .isTrue();
            assertThat(pod(workload).at("/securityContext/seccompProfile/type").asText())
                    .isEqualTo("RuntimeDefault");

            JsonNode container = containerOf(workload);
            assertThat(Documents.strings(container.get("securityContext")))
                    .containsEntry("readOnlyRootFilesystem", "true")
                    .containsEntry("allowPrivilegeEscalation", "false");
            assertThat(container.at("/securityContext/capabilities/drop/0").asText())
                    .isEqualTo("ALL");
            assertThat(Documents.strings(container.at("/resources/requests"))).containsKeys("cpu", "memory");
            assertThat(Documents.strings(container.at("/resources/limits"))).containsKeys("cpu", "memory");
            assertThat(Documents.strings(container)).containsKeys("livenessProbe", "readinessProbe");
        });
    }

    @Test
    void everyMountHasAVolume() {
        assertThat(workloads()).allSatisfy(workload -> {
            Stream<String> volumes = Stream.concat(
                    pod(workload)
                            .path("volumes")
                            .valueStream()
                            .map(volume -> volume.get("name").asText()),
                    workload.at("/spec/volumeClaimTemplates").valueStream().map(Manifests::name));
            assertThat(volumes)
                    .hasSameElementsAs(containerOf(workload).get("volumeMounts").findValuesAsText("name"));
        });
    }

    @Test
    void everySelectorAndPortLeadsToAPod() {
        assertThat(workloads())
                .allSatisfy(it -> assertThat(selected(it.at("/spec/selector/matchLabels")))
                        .containsExactly(it));
        for (JsonNode service : all("Service")) {
            for (JsonNode port : service.at("/spec/ports")) {
                assertThat(selected(service.at("/spec/selector")))
                        .map(workload -> port(workload, port.get("targetPort")))
                        .containsOnly(port.get("port").asInt());
            }
        }
        for (JsonNode policy : all("NetworkPolicy")) {
            if (name(policy).equals(KEDA_POLICY)) {
                continue;
            }
            for (JsonNode port : policy.findValues("port")) {
                assertThat(selected(policy.at("/spec/podSelector/matchLabels")))
                        .map(workload -> port(workload, port))
                        .containsOnly(port.asInt());
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void theNetworkLetsAServiceReachWhatItsSettingsName(Role role) {
        Map<String, String> environment = Manifests.container(role).environment();

        assertReaches(role, URI.create(environment.get("QUARKUS_REDIS_HOSTS")));
        if (role == Role.EMAIL) {
            String server = environment.get("QUARKUS_MAILER_HOST") + ":" + environment.get("QUARKUS_MAILER_PORT");
            assertReaches(role, URI.create("smtp://" + server));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aServiceHasABudgetAndTimeToDrain(Role role) {
        JsonNode deployment = deployment(role);
        Duration drain = Duration.parse("PT" + Manifests.environment(deployment).get("ORDERFLOW_DRAIN"));
        long preStop =
                containerOf(deployment).at("/lifecycle/preStop/exec/command/1").asLong();

        assertThat(pod(deployment).get("terminationGracePeriodSeconds").asLong())
                .isGreaterThan(preStop + drain.toSeconds());
        assertThat(selected(get("PodDisruptionBudget", role.module()).at("/spec/selector/matchLabels")))
                .containsExactly(deployment);
    }

    @Test
    void kedaKeepsOneReplicaAndAnApplyLeavesTheCountAlone() {
        assertThat(all("ScaledObject")).isNotEmpty().allSatisfy(scaled -> {
            JsonNode worker =
                    get("Deployment", scaled.at("/spec/scaleTargetRef/name").asText());

            assertThat(name(worker)).isEqualTo(name(scaled));
            assertThat(scaled.at("/spec/minReplicaCount").asInt()).isPositive();
            assertThat(worker.get("spec").has("replicas")).isFalse();
        });
    }

    @Test
    void asShippedThereIsNoWebhookWorker() {
        assertThat(Manifests.render("k8s"))
                .map(Manifests::name)
                .contains("email-worker")
                .doesNotContain("webhook-worker");
    }

    @Test
    void theServiceMonitorLeadsToEveryService() {
        JsonNode monitor = get("ServiceMonitor", "orderflow").get("spec");
        JsonNode service = get("Service", "orderflow");

        assertThat(monitor.at("/selector/matchLabels")).isEqualTo(service.at("/metadata/labels"));
        assertThat(monitor.at("/endpoints/0/port")).isEqualTo(service.at("/spec/ports/0/name"));
        assertThat(selected(service.at("/spec/selector")))
                .hasSameElementsAs(
                        Stream.of(Role.values()).map(Manifests::deployment).toList());
    }

    @Test
    void stockKubePrometheusFindsThePodsAndLetsKedaIn() {
        JsonNode binding = get("RoleBinding", "prometheus-finds-targets");
        JsonNode rule = get("Role", binding.at("/roleRef/name").asText()).at("/rules/0");
        JsonNode policy = get("NetworkPolicy", KEDA_POLICY);
        URI asked =
                URI.create(all("ScaledObject").get(0).findValue("serverAddress").asText());

        assertThat(Documents.strings(binding.at("/subjects/0")))
                .containsEntry("name", "prometheus-k8s")
                .containsEntry("namespace", "monitoring");
        assertThat(rule.get("resources")).map(JsonNode::asText).contains("services", "endpoints", "pods");
        assertThat(asked.getHost())
                .contains("." + policy.at("/metadata/namespace").asText() + ".");
        assertThat(policy.findValue("port").asInt()).isEqualTo(asked.getPort());
        assertThat(Manifests.ADDONS)
                .filteredOn(resource -> !resource.equals(policy))
                .map(resource -> resource.at("/metadata/namespace").asText())
                .containsOnly("orderflow");
    }

    @Test
    void noPortIsOpenToEveryPod() {
        assertThat(all("NetworkPolicy"))
                .flatMap(policy -> policy.at("/spec/ingress").valueStream().toList())
                .isNotEmpty()
                .allMatch(rule -> !rule.path("from").isEmpty());
    }

    @Test
    void redisRunsOnACopyOfTheShippedSettings() {
        String mounted =
                pod(get("StatefulSet", "redis")).at("/volumes/0/configMap/name").asText();

        assertThat(get("ConfigMap", mounted).at("/data/redis.conf").asText())
                .as("k8s/redis.conf, which `cp config/redis.conf k8s/` mends")
                .isEqualTo(Documents.text("config/redis.conf"));
    }

    @Test
    void redisWritesToItsClaimedVolume() {
        JsonNode redis = get("StatefulSet", "redis");

        assertThat(containerOf(redis).get("volumeMounts"))
                .map(Documents::strings)
                .contains(Map.of(
                        "name",
                        name(redis.at("/spec/volumeClaimTemplates/0")),
                        "mountPath",
                        containerOf(redis).get("workingDir").asText()));
    }

    @Test
    void theAddOnCarriesEveryDashboard() {
        assertThat(Documents.strings(get("ConfigMap", "orderflow-dashboards").get("data"))
                        .values())
                .hasSameElementsAs(
                        Dashboards.files().stream().map(Documents::text).toList());
    }

    private static void assertReaches(Role client, URI server) {
        JsonNode service = get("Service", server.getHost());
        JsonNode policy = get("NetworkPolicy", server.getHost()).get("spec");

        assertThat(service.findValues("port")).map(JsonNode::asInt).contains(server.getPort());
        assertThat(selected(policy.at("/podSelector/matchLabels"))).isEqualTo(selected(service.at("/spec/selector")));
        assertThat(policy.at("/ingress/0/ports/0/port").asInt()).isEqualTo(server.getPort());
        assertThat(selected(policy.requiredAt("/ingress/0/from/0/podSelector/matchLabels")))
                .contains(deployment(client));
    }

    private static List<JsonNode> selected(JsonNode labels) {
        return workloads().stream()
                .filter(workload -> Documents.strings(workload.at("/spec/template/metadata/labels"))
                        .entrySet()
                        .containsAll(Documents.strings(labels).entrySet()))
                .toList();
    }

    private static HasMetadata parse(JsonNode resource) {
        return STRICT.convertValue(resource, HasMetadata.class);
    }
}
