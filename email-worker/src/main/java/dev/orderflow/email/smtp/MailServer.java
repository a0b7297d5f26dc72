package dev.orderflow.email.smtp;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.orderflow.streams.redis.EventLoop;
import io.micrometer.core.instrument.Timer;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import jakarta.mail.MessagingException;
import jakarta.mail.util.StreamProvider;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.eclipse.angus.mail.util.MailStreamProvider;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** The server that {@code QUARKUS_MAILER_*} names. Mails wait here for one of a few threads, each with a connection. */
public final class MailServer implements MailSender {
    /** Thousands of waiting mails must not become thousands of refused logins, which get an account locked. */
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);

    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

    /** A router can silently drop an idle connection, and a send on it would wait for its time-out. */
    private static final Duration LONGEST_IDLE = Duration.ofMinutes(1);

    static {
        // Without this, Jakarta Mail searches the class path for its encoders several times for each mail.
        System.setProperty(StreamProvider.class.getName(), MailStreamProvider.class.getName());
    }

    private final EventLoop loop;
    private final SmtpSettings settings;
    private final Tls tls;
    private final MimeComposer composer;
    private final Timer sends;
    private final Duration longestWait;
    private final Executor senders;
    private final ScheduledThreadPoolExecutor timeouts = new ScheduledThreadPoolExecutor(1, MailServer::daemon);
    private final Deque<Connection> idle = new ArrayDeque<>();
    private final AtomicReference<@Nullable IOException> outage = new AtomicReference<>();
    private volatile Duration nextPause = FIRST_PAUSE;

    /**
     * @param longestWait a mail whose turn comes later than this is answered with {@link SendResult.Busy}
     * @throws IllegalArgumentException naming the setting at fault
     */
    public MailServer(
            EventLoop loop, SmtpSettings settings, Config config, String shopName, Timer sends, Duration longestWait) {
        this.loop = loop;
        this.settings = settings;
        this.tls = Tls.of(settings);
        this.composer = new MimeComposer(settings.from().orElse(""), shopName);
        this.sends = sends;
        this.longestWait = longestWait;
        SmtpSettingsCheck.check(settings, config);
        this.senders = Executors.newFixedThreadPool(settings.maxPoolSize(), MailServer::daemon);
        timeouts.setRemoveOnCancelPolicy(true);
    }

    @Override
    public Future<SendResult> send(Supplier<OutgoingMail> mail) {
        long queuedAt = System.nanoTime();
        Supplier<Future<SendResult>> turn = () -> System.nanoTime() - queuedAt > longestWait.toNanos()
                ? succeededFuture(new SendResult.Busy())
                : sendNow(mail.get());
        Promise<SendResult> result = Promise.promise();
        senders.execute(() -> {
            Future<SendResult> sent = EventLoop.attempt(turn);
            loop.run(() -> result.handle(sent));
        });
        return result.future();
    }

    /** It blocks. */
    private Future<SendResult> sendNow(OutgoingMail mail) {
        Optional<Address> to = Address.parse(mail.to());
        if (to.isEmpty()) {
            return succeededFuture(new SendResult.Refused("SMTP cannot carry this address"));
        }
        IOException lasting = outage.get();
        if (lasting != null) {
            return failedFuture(lasting);
        }
        Timer.Sample sample = Timer.start();
        Optional<Rejection> rejection = transmit(mail, to.get(), takeIdle());
        sample.stop(sends);
        if (rejection.isPresent()) {
            return resultOf(rejection.get());
        }
        nextPause = FIRST_PAUSE;
        return succeededFuture(new SendResult.Accepted());
    }

    private Optional<Rejection> transmit(OutgoingMail mail, Address to, @Nullable Connection used) {
        Connection connection = used == null ? new Connection(settings, tls, composer) : used;
        long limit = settings.timeout().toMillis();
        ScheduledFuture<?> timeout = timeouts.schedule(connection::close, limit, MILLISECONDS);
        try {
            connection.send(mail, to);
            if (timeout.cancel(false)) {
                keep(connection);
            }
            return Optional.empty();
        } catch (IOException | MessagingException | RuntimeException failure) {
            connection.close();
            if (timeout.getDelay(MILLISECONDS) <= 0) {
                return Optional.of(
                        new Rejection(Rejection.Scope.SERVER, "no answer within the timeout, " + limit + " ms"));
            }
            // Servers end a connection that has been idle, or has carried many mails. That is no outage.
            return used != null && connection.stage() == Connection.Stage.SENDER
                    ? transmit(mail, to, null)
                    : Optional.of(Rejection.of(failure, connection.stage()));
        } finally {
            timeout.cancel(false);
        }
    }

    private synchronized void keep(Connection connection) {
        idle.push(connection);
    }

    private synchronized @Nullable Connection takeIdle() {
        while (!idle.isEmpty() && idle.getLast().idleFor().compareTo(LONGEST_IDLE) > 0) {
            idle.removeLast().close();
        }
        return idle.poll();
    }

    private Future<SendResult> resultOf(Rejection rejection) {
        if (rejection.scope() == Rejection.Scope.RECIPIENT) {
            return succeededFuture(new SendResult.Refused(rejection.reason()));
        }
        var failure = new IOException("The mail server did not take the mail: " + rejection.reason());
        if (rejection.scope() == Rejection.Scope.SERVER && outage.compareAndSet(null, failure)) {
            // Trying a server that is away does no harm, so only refusals make the pause longer.
            Duration pause = rejection.isReply() ? nextPause : FIRST_PAUSE;
            nextPause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
            loop.sleep(pause).onComplete(woken -> outage.set(null));
        }
        return failedFuture(failure);
    }

    private static Thread daemon(Runnable work) {
        var thread = new Thread(work, "smtp");
        thread.setDaemon(true);
        return thread;
    }
}
