package dev.orderflow.email.smtp;

import static dev.orderflow.orders.workbench.Workbench.VERTX;

import dev.orderflow.streams.redis.Loop;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import io.quarkus.tls.TlsConfiguration;
import io.quarkus.tls.TlsConfigurationRegistry;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The real Quarkus mailer, without starting Quarkus. */
public final class MailServers {
    private static final int LIKE_THE_ENVIRONMENT = 300;

    private static final class NoNamedTls implements TlsConfigurationRegistry {
        @Override
        public Optional<TlsConfiguration> get(String name) {
            return Optional.empty();
        }

        @Override
        public Optional<TlsConfiguration> getDefault() {
            return Optional.empty();
        }

        @Override
        public void register(String name, TlsConfiguration configuration) {
            throw new UnsupportedOperationException();
        }
    }

    private MailServers() {}

    /** The settings are named as they are after {@code quarkus.mailer.}. */
    public static MailServer at(int port, String shopName, Map<String, String> settings) {
        var all = new HashMap<>(Map.of("host", "127.0.0.1", "port", "" + port, "from", "orders@shop.example"));
        all.putAll(settings);
        Map<String, String> properties = new HashMap<>();
        all.forEach((name, value) -> properties.put("quarkus.mailer." + name, value));
        MailersRuntimeConfig config = new SmallRyeConfigBuilder()
                .addDiscoveredConverters()
                .withSources(new PropertiesConfigSource(properties, "test", LIKE_THE_ENVIRONMENT))
                .withSources(new EncryptedLogin())
                .withMapping(MailersRuntimeConfig.class)
                .build()
                .getConfigMapping(MailersRuntimeConfig.class);
        return new MailServer(
                new Loop(VERTX), config, new NoNamedTls(), shopName, new SimpleMeterRegistry().timer("smtp"));
    }
}
