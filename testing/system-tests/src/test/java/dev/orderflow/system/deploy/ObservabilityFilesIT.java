package dev.orderflow.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class ObservabilityFilesIT {
    private static final String ALERT_TESTS = "observability/prometheus/alerts.test.yml";

    @Test
    void promtoolAcceptsTheSettingsAndPassesTheAlertTests() {
        assertThat(Tool.run("promtool", "check", "config", Prometheus.SETTINGS).succeeded())
                .contains("rules found");
        assertThat(Tool.run("promtool", "test", "rules", ALERT_TESTS).succeeded())
                .contains("SUCCESS");
    }

    @Test
    void everyAlertFiresInATestAndHasARunbookEntry() {
        List<String> fired = Documents.read(ALERT_TESTS).findParents("exp_alerts").stream()
                .map(test -> test.get("alertname").asText())
                .toList();
        List<String> entries = Documents.matches("^### (Orderflow\\w+)$", Documents.text("docs/runbook.md"));
        JsonNode alerts = Documents.read(Prometheus.ALERTS);

        assertThat(alerts.findValuesAsText("alert")).hasSameElementsAs(fired).hasSameElementsAs(entries);
        assertThat(alerts.findParents("alert"))
                .allSatisfy(rule -> assertThat(rule.at("/annotations/runbook").asText())
                        .isEqualTo(
                                "docs/runbook.md#" + rule.get("alert").asText().toLowerCase(Locale.ROOT)));
    }

    @Test
    void everyPanelHasAUnitADescriptionAndAQuery() {
        assertThat(Dashboards.panels()).isNotEmpty().allSatisfy(panel -> {
            assertThat(panel.at("/fieldConfig/defaults/unit").asText()).isNotBlank();
            assertThat(panel.path("description").asText()).isNotBlank();
            assertThat(panel.findValuesAsText("expr")).isNotEmpty();
        });
    }

    @Test
    void grafanaLooksWhereComposeMountsTheDashboards() {
        JsonNode grafana = Documents.read(Compose.FILE).at("/services/grafana");
        String folder = Documents.read("observability/grafana/provisioning/dashboards/orderflow.yml")
                .at("/providers/0/options/path")
                .asText();
        String home = grafana.at("/environment/GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH")
                .asText();

        assertThat(grafana.get("volumes"))
                .map(JsonNode::asText)
                .contains("./observability/grafana/dashboards:" + folder + ":ro,z");
        assertThat(Dashboards.files()).contains(home.replace(folder, "observability/grafana/dashboards"));
    }
}
