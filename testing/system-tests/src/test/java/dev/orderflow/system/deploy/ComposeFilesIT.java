package dev.orderflow.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.Home;
import dev.orderflow.launcher.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ComposeFilesIT {
    /** As written, because versions of Compose print ports and volumes differently. */
    private static final JsonNode WRITTEN = Documents.read(Compose.FILE).get("services");

    @Test
    void portsArePublishedOnLoopbackOnly() {
        assertThat(WRITTEN.findValues("ports").stream().flatMap(JsonNode::valueStream))
                .map(JsonNode::asText)
                .allMatch(port -> port.startsWith("127.0.0.1:"))
                .contains("127.0.0.1:${API_PORT:-8080}:"
                        + Compose.SANDBOX.container(Role.API).httpPort());
        assertThat(Documents.read(Compose.STRIPE_FILE).findValues("ports")).isEmpty();
    }

    @Test
    void imagesArePinnedAndTheSameOnKubernetes() {
        List<String> images = Compose.SANDBOX.services().findValuesAsText("image");

        assertThat(images).isNotEmpty().allMatch(image -> image.matches(".+:v?\\d+\\.\\d+\\.\\d+.*"));
        assertThat(Dockerfile.instructions("FROM")).allMatch(image -> image.matches(".+:\\d+\\.\\d+\\.\\d+.*"));
        assertThat(Manifests.workloads())
                .map(workload -> Manifests.containerOf(workload).get("image").asText())
                .filteredOn(image -> !image.startsWith("localhost/"))
                .isNotEmpty()
                .isSubsetOf(images);
    }

    @Test
    void everyMountedPathIsInTheCheckout() {
        assertThat(Documents.matches("- \\./([^:]+):", Documents.text(Compose.FILE)))
                .contains("config/redis.conf")
                .allSatisfy(path -> assertThat(Home.folder().resolve(path)).exists());
    }

    @ParameterizedTest
    @EnumSource
    void aServiceIsBuiltFromItsModuleAndHasTimeToDrain(Role role) {
        JsonNode service = Compose.SANDBOX.services().get(role.module());
        String drain = Manifests.container(role).environment().get("ORDERFLOW_DRAIN");

        assertThat(service.at("/build/args/SERVICE").asText()).isEqualTo(role.module());
        assertThat(Dockerfile.builtModules()).contains(role.module());
        assertThat(Duration.parse("PT" + service.get("stop_grace_period").asText()))
                .isGreaterThan(Duration.parse("PT" + drain));
    }

    @ParameterizedTest
    @EnumSource(names = "API", mode = EnumSource.Mode.EXCLUDE)
    void nothingStopsAWorkerFromScaling(Role role) {
        assertThat(Documents.strings(Compose.SANDBOX.services().get(role.module())))
                .doesNotContainKeys("ports", "container_name", "hostname");
    }

    @ParameterizedTest
    @EnumSource
    void theImageHoldsAllOfThePackagedService(Role role) throws IOException {
        List<String> copied = Documents.matches("/target/quarkus-app/([^/ ]+)", Documents.text("Dockerfile"));

        try (var packaged = Files.list(Home.jar(role.module()).getParent())) {
            assertThat(packaged.map(Path::getFileName).map(Path::toString))
                    .filteredOn(name -> !name.equals("quarkus-app-dependencies.txt"))
                    .hasSameElementsAs(copied);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aServiceMayLoadItsNativeLibraryFromTmp(Role role) {
        assertThat(Compose.SANDBOX.services().get(role.module()).get("tmpfs"))
                .map(JsonNode::asText)
                .containsExactly("/tmp:exec");
    }

    @Test
    void theImageRunsAsNonRootOnTheShippedFlags() {
        assertThat(Dockerfile.instructions("USER")).singleElement().asString().matches("[1-9]\\d*:[1-9]\\d*");
        assertThat(Dockerfile.instructions("COPY")).anyMatch(copy -> copy.endsWith(" config/jvm.options ./"));
        assertThat(Dockerfile.instructions("ENTRYPOINT"))
                .singleElement()
                .asString()
                .startsWith("[\"java\", \"@jvm.options\"");
    }

    @ParameterizedTest
    @EnumSource
    void onlyTheApiGetsTheWebhookSecret(Role role) {
        String secret = "ORDERFLOW_STRIPE_WEBHOOK_SECRET";
        JsonNode service = Documents.read(Compose.STRIPE_FILE).at("/services/" + role.module());

        assertThat(service.get("environment").has(secret)).isEqualTo(role == Role.API);
        assertThat(Manifests.container(role).environment().containsKey(secret)).isEqualTo(role == Role.API);
    }

    @Test
    void theWebhookWorkerRunsOnlyOnRequestAndAloneGetsTheEndpoints(@TempDir Path folder) throws IOException {
        String secret = "ORDERFLOW_WEBHOOKS_CRM_SECRET";
        Path file = Files.writeString(folder.resolve("webhooks.env"), secret + "=whsec_a+b/c==\n");
        Compose compose = Compose.of(Compose.config(Map.of("WEBHOOKS_FILE", file.toString()), Compose.FILE));

        assertThat(WRITTEN.at("/webhook-worker/profiles")).map(JsonNode::asText).containsExactly("webhooks");
        assertThat(compose.container(Role.WEBHOOK).environment()).containsEntry(secret, "whsec_a+b/c==");
        assertThat(compose.containers(Role.standard()))
                .noneMatch(other -> other.environment().containsKey(secret));
    }

    @Test
    void theDemoKeysNeverMeetAnotherGateway() {
        String config = Compose.config(Map.of("ORDERFLOW_PAYMENT_GATEWAY", "stripe"), Compose.FILE)
                .succeeded();

        assertThat(config).contains("demo-admin-key", "ORDERFLOW_PAYMENT_GATEWAY: sandbox");
        assertThat(Compose.STRIPE.services().toString()).doesNotContain("demo-", "sandbox-orders");
    }

    @ParameterizedTest
    @MethodSource("ownersSettings")
    void theStripeFileDemands(String setting) {
        var shell = new HashMap<>(Compose.OWNERS_SETTINGS);
        shell.remove(setting);

        Tool config = Compose.config(shell, Compose.FILE, Compose.STRIPE_FILE);

        assertThat(config.exitCode()).isNotZero();
        assertThat(config.errors()).contains(setting);
    }

    static Set<String> ownersSettings() {
        return Compose.OWNERS_SETTINGS.keySet();
    }
}
