package dev.orderflow.system.deploy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the Dockerfile says about the services' image. */
final class Dockerfile {
    private Dockerfile() {}

    /** The arguments of each such instruction. */
    static List<String> instructions(String name) {
        return Documents.matches(
                "^" + name + " (.*)", Documents.text("Dockerfile").replace("\\\n", ""));
    }

    /** The modules that Maven is given, as a shell in the checkout spells them out. */
    static List<String> builtModules() {
        String modules = instructions("RUN").get(0).replaceFirst(".* -pl ", "");
        return List.of(
                Tool.run("sh", "-c", "echo " + modules).succeeded().strip().split(",", -1));
    }

    static Map<String, String> environment() {
        var environment = new TreeMap<String, String>();
        for (String line : instructions("ENV")) {
            String[] pair = line.split("=", 2);
            environment.put(pair[0], pair[1]);
        }
        return environment;
    }

    static List<String> healthCheck() {
        String command = instructions("HEALTHCHECK").get(0).replaceFirst(".*? CMD ", "");
        return Documents.parse(command)
                .get(0)
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }
}
