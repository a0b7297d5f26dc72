package dev.orderflow.email;

import dev.orderflow.email.smtp.MailServer;
import dev.orderflow.orders.service.BadSetting;
import dev.orderflow.orders.store.OrderMeters;
import dev.orderflow.streams.redis.Redis;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import io.quarkus.tls.TlsConfigurationRegistry;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Makes the worker's parts from its settings. A bad setting or template stops the start. */
@Singleton
final class Wiring {
    @Produces
    @Singleton
    Templates templates(EmailSettings settings) {
        return new Templates(settings.shopName(), settings.mailTemplates());
    }

    @Produces
    @Singleton
    MailServer mailServer(
            Redis redis,
            MailersRuntimeConfig mailer,
            TlsConfigurationRegistry tls,
            EmailSettings settings,
            MeterRegistry registry) {
        Timer sends = OrderMeters.histogram("orderflow.smtp").register(registry);
        try {
            return new MailServer(redis.loop(), mailer, tls, settings.shopName(), sends);
        } catch (IllegalArgumentException unusable) {
            throw BadSetting.because("The QUARKUS_MAILER_* settings cannot be used. " + unusable.getMessage());
        }
    }
}
