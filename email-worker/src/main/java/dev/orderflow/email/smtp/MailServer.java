package dev.orderflow.email.smtp;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.orderflow.streams.redis.Loop;
import io.micrometer.core.instrument.Timer;
import io.quarkus.mailer.Mail;
import io.quarkus.mailer.runtime.MailerRuntimeConfig;
import io.quarkus.mailer.runtime.MailerSupport;
import io.quarkus.mailer.runtime.Mailers;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import io.quarkus.runtime.LaunchMode;
import io.quarkus.tls.TlsConfigurationRegistry;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The server that {@code QUARKUS_MAILER_*} names. Letters wait here, on the loop, for one of a few connections. */
public final class MailServer implements Post {
    /** Thousands of waiting mails must not become thousands of refused logins, which get an account locked. */
    private static final Duration PAUSE_AFTER_OUTAGE = Duration.ofSeconds(1);

    private record Waiting(Mail mail, Promise<Verdict> verdict) {}

    private final Vertx vertx;
    private final Loop loop;
    private final MailerRuntimeConfig settings;
    private final Supplier<Mailers> newMailer;
    private final Envelope envelope;
    private final Timer sends;
    private final Queue<Waiting> waiting = new ArrayDeque<>();
    private final Deque<Connection> idle = new ArrayDeque<>();
    private int sending;
    private @Nullable IOException outage;

    /** @throws IllegalArgumentException naming the setting at fault */
    public MailServer(
            Loop loop, MailersRuntimeConfig config, TlsConfigurationRegistry tls, String shopName, Timer sends) {
        this.vertx = loop.vertx();
        this.loop = loop;
        this.settings = requireNonNull(config.mailers().get(Mailers.DEFAULT_MAILER_NAME));
        this.envelope = new Envelope(settings.from().orElse(""), shopName);
        this.sends = sends;
        var mutiny = io.vertx.mutiny.core.Vertx.newInstance(vertx);
        var onlyTheDefault = new MailerSupport(true, Set.of());
        this.newMailer = () -> new Mailers(vertx, mutiny, config, LaunchMode.NORMAL, onlyTheDefault, tls, null);
        EncryptedLogin.check(settings);
        // Settings that the mailer cannot use should stop the start, not the first mail.
        newMailer.get().stop();
    }

    @Override
    public Future<Verdict> send(Letter letter) {
        Mail mail;
        try {
            mail = envelope.around(letter);
        } catch (IllegalArgumentException unfit) {
            return succeededFuture(new Verdict.Refused("SMTP cannot carry this address"));
        }
        return loop.call(() -> {
            var next = new Waiting(mail, Promise.promise());
            waiting.add(next);
            dispatch();
            return next.verdict().future();
        });
    }

    private void dispatch() {
        while (!waiting.isEmpty() && (outage != null || sending < settings.maxPoolSize())) {
            Waiting next = waiting.remove();
            if (outage != null) {
                next.verdict().fail(outage);
            } else {
                sending++;
                transmit(next.mail()).onComplete(verdict -> {
                    sending--;
                    dispatch();
                    next.verdict().handle(verdict);
                });
            }
        }
    }

    private Future<Verdict> transmit(Mail mail) {
        Timer.Sample sample = Timer.start();
        Future<Connection> opened = idle.isEmpty() ? Connection.open(vertx, newMailer) : succeededFuture(idle.pop());
        return opened.compose(connection -> connection.send(mail, settings.timeout()))
                .transform(sent -> loop.call(() -> {
                    sample.stop(sends);
                    if (sent.succeeded()) {
                        idle.push(opened.result());
                        return succeededFuture(new Verdict.Accepted());
                    }
                    opened.onSuccess(Connection::close);
                    return judge(Rejection.of(sent.cause()));
                }));
    }

    private Future<Verdict> judge(Rejection rejection) {
        if (rejection.scope() == Rejection.Scope.RECIPIENT) {
            return succeededFuture(new Verdict.Refused(rejection.reason()));
        }
        var failure = new IOException("The mail server did not take the mail: " + rejection.reason());
        if (rejection.scope() == Rejection.Scope.SERVER && outage == null) {
            outage = failure;
            loop.sleep(PAUSE_AFTER_OUTAGE).onComplete(woken -> outage = null);
        }
        return failedFuture(failure);
    }
}
