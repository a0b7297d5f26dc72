package dev.orderflow.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderflow.shop.domain.OrderTransition;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointSettingsTest {
    private static final String CRM = "ORDERFLOW_WEBHOOKS_MY_CRM_";

    private final Map<String, String> environment = new HashMap<>(Map.of(
            CRM + "URL",
            "https://crm.example/hidden",
            CRM + "SECRET",
            "whsec_" + "A".repeat(32),
            "ORDERFLOW_WEBHOOKS_UNSET_URL",
            "",
            "ORDERFLOW_STRIPE_WEBHOOK_SECRET",
            "whsec_stripe"));

    @Test
    void anEndpointNeedsOnlyItsUrlAndItsSecret() {
        assertThat(EndpointSettings.read(environment)).singleElement().satisfies(endpoint -> {
            assertThat(endpoint.group()).isEqualTo("webhook-my-crm");
            assertThat(endpoint.events()).containsExactlyInAnyOrder(OrderTransition.values());
            assertThat(endpoint.timeout()).isEqualTo(Duration.ofSeconds(15));
            assertThat(endpoint.toString()).doesNotContain("hidden");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://localhost:3000/a", "http://127.0.0.1/a", "http://[::1]:80"})
    void loopbackNeedsNoTls(String url) {
        environment.put(CRM + "URL", url);

        assertThat(EndpointSettings.read(environment).get(0).url()).hasToString(url);
    }

    @Test
    void anotherHostNeedsNoTlsIfThatIsAllowed() {
        environment.putAll(Map.of(CRM + "URL", "http://crm.example/a", CRM + "ALLOW_HTTP", "true"));

        assertThat(EndpointSettings.read(environment).get(0).url()).hasScheme("http");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            URL        | ''                                      | is missing
            URL        | http://crm.example/hidden               | must begin with https://
            URL        | http://127.0.0.1.crm.example/hidden     | must begin with https://
            URL        | http://localhost.crm.example/hidden     | must begin with https://
            URL        | https://me:hidden@crm.example/          | may not hold a user name
            URL        | https://crm.example/hidden word         | must be a URL
            URL        | https://crm.example:99999/hidden        | must be a URL
            URL        | crm.example/hidden                      | must be a URL
            URL        | ftp://crm.example/hidden                | must be a URL
            SECRET     | ''                                      | is missing
            SECRET     | hiddenAAAAAAAAAAAAAAAAAAAAAAAAAA        | must be whsec_
            SECRET     | whsec_hiddenAA                          | must be whsec_
            SECRET     | whsec_hidden!AAAAAAAAAAAAAAAAAAAAAAAAA  | must be whsec_
            SECRET     | whsec_hiddenAAAAAAAAAAAAAAAAAAAAAAAAAA, | must be whsec_
            EVENTS     | order.paid,order.payed                  | has the unknown type "order.payed"
            TIMEOUT    | 2m                                      | must be a time
            TIMEOUT    | soon                                    | must be a time
            ALLOW_HTTP | yes                                     | must be true or false
            EVENT      | order.paid                              | is not a setting
            """)
    void aBadSettingIsRefusedByNameAndNoSecretIsQuoted(String setting, String value, String complaint) {
        environment.put(CRM + setting, value);

        assertThatThrownBy(() -> EndpointSettings.read(environment))
                .hasMessageStartingWith(CRM + setting + " " + complaint)
                .hasMessageNotContaining("hidden")
                .hasNoCause();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ORDERFLOW_WEBHOOK_CRM_URL", "ORDERFLOW_WEBHOOKS_URL", "ORDERFLOW_WEBHOOKS_crm_URL"})
    void aVariableOfAnotherFormIsRefused(String variable) {
        environment.put(variable, "https://crm.example/");

        assertThatThrownBy(() -> EndpointSettings.read(environment))
                .hasMessageStartingWith(variable + " is not a setting");
    }
}
