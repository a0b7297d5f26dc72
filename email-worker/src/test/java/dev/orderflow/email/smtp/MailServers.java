package dev.orderflow.email.smtp;

import static dev.orderflow.shop.workbench.Workbench.VERTX;

import dev.orderflow.launcher.Wait;
import dev.orderflow.streams.redis.EventLoop;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** The real {@link MailServer}, without starting Quarkus. */
public final class MailServers {
    static final OutgoingMail LETTER = to("ada@example.com");

    private static final int LIKE_THE_ENVIRONMENT = 300;

    private MailServers() {}

    /** The settings are named as they are after {@code quarkus.mailer.}. */
    public static MailServer at(int port, String shopName, Map<String, String> settings) {
        return at(port, shopName, settings, Wait.PATIENCE);
    }

    static MailServer at(int port, String shopName, Map<String, String> settings, Duration longestWait) {
        var all = new HashMap<>(Map.of("host", "127.0.0.1", "port", "" + port, "from", "orders@shop.example"));
        all.putAll(settings);
        Map<String, String> properties = new HashMap<>();
        all.forEach((name, value) -> properties.put("quarkus.mailer." + name, value));
        var config = new SmallRyeConfigBuilder()
                .addDiscoveredConverters()
                .withSources(new PropertiesConfigSource(properties, "test", LIKE_THE_ENVIRONMENT))
                .withSources(new EncryptedLogin())
                .withMapping(SmtpSettings.class)
                .withValidateUnknown(false)
                .build();
        return new MailServer(
                new EventLoop(VERTX),
                config.getConfigMapping(SmtpSettings.class),
                config,
                shopName,
                new SimpleMeterRegistry().timer("smtp"),
                longestWait);
    }

    static OutgoingMail to(String address) {
        return new OutgoingMail("1.receipt", address, "Subject", "Text", "<p>Text</p>");
    }

    static MailServer at(Relay relay, Map<String, String> settings) {
        return at(relay.port, "Shop", settings);
    }

    static SendResult send(MailServer server, OutgoingMail letter) {
        return EventLoop.await(server.send(() -> letter));
    }
}
