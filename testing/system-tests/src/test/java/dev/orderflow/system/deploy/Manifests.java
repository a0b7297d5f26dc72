package dev.orderflow.system.deploy;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.BearerKeys;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The kustomizations as kubectl renders them. */
final class Manifests {
    /** With the webhook worker turned on, as the docs say. */
    static final List<JsonNode> BASE = renderWithWebhooks();

    static final List<JsonNode> ADDONS = render("k8s/addons");

    /** The Secret as the command in the docs makes it. */
    static final Map<String, String> SECRET =
            secretKeysIn("docs/deploy.md").stream().collect(toMap(key -> key, key -> BearerKeys.generate()));

    private Manifests() {}

    static List<String> secretKeysIn(String file) {
        return Documents.matches("--from-literal=([\\w-]+)=", Documents.text(file));
    }

    static List<JsonNode> all(String... kinds) {
        return Stream.concat(BASE.stream(), ADDONS.stream())
                .filter(resource -> List.of(kinds).contains(resource.get("kind").asText()))
                .toList();
    }

    static JsonNode get(String kind, String name) {
        return all(kind).stream()
                .filter(resource -> name(resource).equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + kind + " is named " + name));
    }

    static String name(JsonNode resource) {
        return resource.at("/metadata/name").asText();
    }

    static List<JsonNode> workloads() {
        return all("Deployment", "StatefulSet");
    }

    static JsonNode pod(JsonNode workload) {
        return workload.at("/spec/template/spec");
    }

    static JsonNode containerOf(JsonNode workload) {
        return pod(workload).at("/containers/0");
    }

    static JsonNode deployment(Role role) {
        return get("Deployment", role.module());
    }

    static String podName(JsonNode workload) {
        return name(workload) + "-7d9c6b5f4-x2k8p";
    }

    /** The number of the container's port that has this name or number. */
    static int port(JsonNode workload, JsonNode nameOrNumber) {
        return containerOf(workload)
                .path("ports")
                .valueStream()
                .filter(port -> nameOrNumber.equals(port.get("name")) || nameOrNumber.equals(port.get("containerPort")))
                .map(port -> port.get("containerPort").asInt())
                .findFirst()
                .orElseThrow(() -> new AssertionError(name(workload) + " has no port " + nameOrNumber));
    }

    static Container container(Role role) {
        return new Container(role, environment(deployment(role)));
    }

    /** The environment that the kubelet would build, with "" for an optional key that the Secret lacks. */
    static Map<String, String> environment(JsonNode workload) {
        var environment = new TreeMap<String, String>();
        for (JsonNode source : containerOf(workload).path("envFrom")) {
            if (source.has("secretRef")) {
                assertThat(Documents.text("docs/deploy.md"))
                        .contains("create secret generic "
                                + source.at("/secretRef/name").asText() + " ");
                continue;
            }
            JsonNode configMap =
                    get("ConfigMap", source.at("/configMapRef/name").asText());
            environment.putAll(Documents.strings(configMap.get("data")));
        }
        for (JsonNode variable : containerOf(workload).path("env")) {
            environment.put(variable.get("name").asText(), value(variable, workload));
        }
        return environment;
    }

    private static String value(JsonNode variable, JsonNode workload) {
        if (variable.has("value")) {
            return variable.get("value").asText();
        }
        if (variable.at("/valueFrom/fieldRef/fieldPath").asText().equals("metadata.name")) {
            return podName(workload);
        }
        JsonNode reference = variable.requiredAt("/valueFrom/secretKeyRef");
        String key = reference.get("key").asText();
        String docs = Documents.text("docs/deploy.md");
        assertThat(docs)
                .contains("create secret generic " + reference.get("name").asText() + " ");
        if (reference.path("optional").asBoolean()) {
            assertThat(docs).contains("`" + key + "`");
            return "";
        }
        assertThat(SECRET).containsKey(key);
        return SECRET.get(key);
    }

    private static List<JsonNode> renderWithWebhooks() {
        try (var scratch = new Scratch()) {
            Path copy = scratch.folder().resolve("k8s");
            Tool.run("cp", "-r", "k8s", copy.toString()).succeeded();
            Files.writeString(
                    copy.resolve("kustomization.yaml"),
                    Documents.text("k8s/kustomization.yaml")
                            .replace("# - webhook-worker.yaml", "- webhook-worker.yaml"));
            return render(copy.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<JsonNode> render(String folder) {
        return Documents.parse(Tool.run("kubectl", "kustomize", folder).succeeded());
    }
}
