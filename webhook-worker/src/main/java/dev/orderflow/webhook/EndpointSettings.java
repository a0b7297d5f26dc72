package dev.orderflow.webhook;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.streams.quarkus.BadSetting;
import io.quarkus.runtime.configuration.DurationConverter;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The {@code ORDERFLOW_WEBHOOKS_<NAME>_*} variables of one endpoint. They are read from the environment itself, as
 * Quarkus cannot tell where a name with underscores ends. No refusal quotes a URL or a secret.
 */
final class EndpointSettings {
    private static final String PREFIX = "ORDERFLOW_WEBHOOKS_";
    private static final Pattern VARIABLE =
            Pattern.compile(PREFIX + "([A-Z0-9][A-Z0-9_]{0,39})_(URL|SECRET|EVENTS|TIMEOUT|ALLOW_HTTP)");
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final String SECRET_PREFIX = "whsec_";
    private static final int MIN_SECRET_BYTES = 24;
    private static final int MAX_ENDPOINTS = 20;

    private final String name;
    private final Map<String, String> values = new TreeMap<>();

    private EndpointSettings(String name) {
        this.name = name;
    }

    /** An empty variable counts as unset. */
    static List<Endpoint> read(Map<String, String> environment) {
        Map<String, EndpointSettings> byName = new TreeMap<>();
        environment.forEach((variable, value) -> {
            if (variable.startsWith("ORDERFLOW_WEBHOOK") && !value.isBlank()) {
                Matcher parts = VARIABLE.matcher(variable);
                BadSetting.unless(
                        parts.matches(),
                        variable + " is not a setting. An endpoint has " + PREFIX
                                + "<NAME>_URL, _SECRET, _EVENTS, _TIMEOUT and _ALLOW_HTTP."
                                + " Its name is up to 40 capital letters, digits and underscores.");
                byName.computeIfAbsent(parts.group(1), EndpointSettings::new)
                        .values
                        .put(parts.group(2), value.strip());
            }
        });
        BadSetting.unless(
                byName.size() <= MAX_ENDPOINTS, PREFIX + "* may name at most " + MAX_ENDPOINTS + " endpoints.");
        return byName.values().stream().map(EndpointSettings::endpoint).toList();
    }

    private Endpoint endpoint() {
        return new Endpoint(
                name.toLowerCase(Locale.ROOT).replace('_', '-'),
                url(),
                list(required("SECRET")).map(this::signer).toList(),
                values.containsKey("EVENTS")
                        ? list(required("EVENTS")).map(this::event).collect(Collectors.toSet())
                        : Set.of(OrderTransition.values()),
                timeout());
    }

    private URI url() {
        String form = "must be a URL such as https://example.com/hooks";
        URI url;
        try {
            url = new URI(required("URL"));
        } catch (URISyntaxException malformed) {
            throw bad("URL", form);
        }
        boolean https = "https".equalsIgnoreCase(url.getScheme());
        if (!(https || "http".equalsIgnoreCase(url.getScheme())) || url.getHost() == null || url.getPort() > 65_535) {
            throw bad("URL", form + ", with no underscore in its host");
        }
        if (url.getRawUserInfo() != null) {
            throw bad("URL", "may not hold a user name or password. The signature says who sent a webhook");
        }
        if (!allowsHttp() && !https && !LOOPBACK.matcher(url.getHost()).matches()) {
            throw bad(
                    "URL",
                    "must begin with https://. To send buyers' data unencrypted, set " + variable("ALLOW_HTTP")
                            + "=true");
        }
        return url;
    }

    private boolean allowsHttp() {
        String allowed = values.getOrDefault("ALLOW_HTTP", "false");
        if (!allowed.matches("(?i)true|false")) {
            throw bad("ALLOW_HTTP", "must be true or false");
        }
        return Boolean.parseBoolean(allowed);
    }

    private Webhook signer(String secret) {
        RuntimeException refusal = bad(
                "SECRET",
                "must be " + SECRET_PREFIX + " and at least " + MIN_SECRET_BYTES
                        + " bytes in Base64. Make one with: echo whsec_$(openssl rand -base64 32)");
        try {
            if (!secret.startsWith(SECRET_PREFIX)
                    || Base64.getDecoder().decode(secret.substring(SECRET_PREFIX.length())).length < MIN_SECRET_BYTES) {
                throw refusal;
            }
            return new Webhook(secret);
        } catch (IllegalArgumentException | EmptyWebhookSecretException notBase64) {
            throw refusal;
        }
    }

    private OrderTransition event(String type) {
        List<String> types =
                Stream.of(OrderTransition.values()).map(Message::type).toList();
        if (!types.contains(type)) {
            throw bad("EVENTS", "has the unknown type \"" + type + "\". The types are " + String.join(", ", types));
        }
        return OrderTransition.of(type.substring(type.indexOf('.') + 1)).orElseThrow();
    }

    private Duration timeout() {
        RuntimeException refusal = bad("TIMEOUT", "must be a time from 1s to 60s");
        try {
            Duration timeout = DurationConverter.parseDuration(values.getOrDefault("TIMEOUT", "15s"));
            if (timeout.compareTo(Duration.ofSeconds(1)) < 0 || timeout.compareTo(Duration.ofSeconds(60)) > 0) {
                throw refusal;
            }
            return timeout;
        } catch (IllegalArgumentException malformed) {
            throw refusal;
        }
    }

    private static Stream<String> list(String withCommas) {
        return Stream.of(withCommas.split(",", -1)).map(String::strip);
    }

    private String required(String setting) {
        String value = values.get(setting);
        if (value == null) {
            throw bad(setting, "is missing");
        }
        return value;
    }

    private RuntimeException bad(String setting, String complaint) {
        return BadSetting.because(variable(setting) + " " + complaint + ".");
    }

    private String variable(String setting) {
        return PREFIX + name + "_" + setting;
    }
}
