package dev.orderflow.email;

import dev.orderflow.email.smtp.MailServer;
import dev.orderflow.email.smtp.SmtpSettings;
import dev.orderflow.shop.orderstore.OrderMeters;
import dev.orderflow.streams.quarkus.BadSetting;
import dev.orderflow.streams.redis.Redis;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.eclipse.microprofile.config.Config;

/** Makes the worker's parts from its settings. A bad setting or template stops the start. */
@Singleton
final class Wiring {
    /** A mail that has waited this long for a slow server is put back, so that none is sent after its deadline. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    @Produces
    @Singleton
    Templates templates(EmailSettings settings) {
        return new Templates(settings.shopName(), settings.mailTemplates());
    }

    @Produces
    @Singleton
    MailServer mailServer(
            Redis redis, SmtpSettings smtp, Config config, EmailSettings settings, MeterRegistry registry) {
        Timer sends = OrderMeters.histogram("orderflow.smtp").register(registry);
        try {
            return new MailServer(redis.loop(), smtp, config, settings.shopName(), sends, LONGEST_WAIT);
        } catch (IllegalArgumentException unusable) {
            throw BadSetting.because("The QUARKUS_MAILER_* settings cannot be used. " + unusable.getMessage());
        }
    }
}
