package dev.orderflow.email.smtp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderflow.email.smtp.SmtpSettings.StartTls;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Properties;
import java.util.Queue;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;

/**
 * One SMTP connection, for one mail at a time. It opens with its first mail. It holds the socket itself, so that
 * another thread can end a send that takes too long.
 */
final class Connection {
    /** How far the latest send has come. */
    enum Stage {
        /** From connecting up to MAIL FROM, which is the same for every mail. */
        SENDER,
        RECIPIENT,
        CONTENT
    }

    private static final String SMTPUTF8 = "SMTPUTF8";

    private final SmtpSettings settings;
    private final Tls tls;
    private final MimeComposer composer;
    private final Session session;
    private final Socket socket = new BufferedSocket();
    private @Nullable Transport transport;
    private volatile Stage stage = Stage.SENDER;
    private volatile long lastUsedAt = System.nanoTime();

    Connection(SmtpSettings settings, Tls tls, MimeComposer composer) {
        this.settings = settings;
        this.tls = tls;
        this.composer = composer;
        var properties = new Properties();
        properties.put("mail.mime.allowutf8", true);
        properties.put("mail.smtp.starttls.enable", settings.startTls() != StartTls.DISABLED);
        properties.put("mail.smtp.starttls.required", settings.startTls() == StartTls.REQUIRED);
        properties.put("mail.smtp.ssl.socketFactory", tls.sockets());
        properties.put("mail.smtp.ssl.checkserveridentity", true);
        this.session = Session.getInstance(properties);
    }

    /** Blocks. After a failure, close the connection: it may still be in the middle of this mail. */
    void send(OutgoingMail mail, Address to) throws IOException, MessagingException {
        stage = Stage.SENDER;
        if (transport == null) {
            transport = open();
        }
        boolean utf8 = to.needsSmtpUtf8() || composer.sender().needsSmtpUtf8();
        if (utf8 && !transport.offers(SMTPUTF8)) {
            stage = Stage.CONTENT;
            throw new MessagingException("It does not offer SMTPUTF8, which an address with non-ASCII letters needs");
        }
        // A server may bounce a mail that declares SMTPUTF8 if the next one lacks it, so only some mails declare it.
        transport.deliver(
                "MAIL FROM:<" + composer.sender() + (utf8 ? "> " + SMTPUTF8 : ">"),
                "RCPT TO:<" + to + ">",
                composer.compose(mail, to));
        lastUsedAt = System.nanoTime();
    }

    Stage stage() {
        return stage;
    }

    Duration idleFor() {
        return Duration.ofNanos(System.nanoTime() - lastUsedAt);
    }

    /** Does not block, and makes a send that is under way fail. */
    void close() {
        try {
            socket.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Transport open() throws IOException, MessagingException {
        // STARTTLS checks the certificate against this address's name, which must not come from a reverse look-up.
        var server = InetAddress.getByAddress(
                settings.host(), InetAddress.getByName(settings.host()).getAddress());
        boolean tlsFromTheStart = settings.tls().orElse(false);
        socket.setTcpNoDelay(true);
        socket.connect(new InetSocketAddress(server, settings.port().orElse(tlsFromTheStart ? 465 : 25)));
        var opened = new Transport();
        opened.setLocalHost(settings.ownHostName().orElseGet(this::fullName));
        try {
            opened.connect(tlsFromTheStart ? tls.handshake(socket, settings.host()) : socket);
        } catch (MessagingException failure) {
            // Of a greeting that refuses the connection, the library's message has only the code.
            throw opened.getLastReturnCode() >= 400 ? new MessagingException(opened.getLastServerResponse()) : failure;
        }
        return opened;
    }

    /** EHLO takes a full domain name or an IP address. A container's own name is neither. */
    private String fullName() {
        String domain = composer.sender().domain();
        if (domain.contains(".")) {
            return domain;
        }
        InetAddress own = socket.getLocalAddress();
        return (own instanceof Inet6Address ? "[IPv6:" : "[") + own.getHostAddress() + "]";
    }

    /** The library cannot pipeline, and writes a message slowly, so the commands of a mail are sent here. */
    private final class Transport extends SMTPTransport {
        /** For each command whose reply has not been read, the stage that follows if it is accepted. */
        private final Queue<Stage> unanswered = new ArrayDeque<>();

        Transport() {
            super(Connection.this.session, null);
        }

        /** A server that offers PIPELINING (RFC 2920) gets MAIL, RCPT and DATA together, which saves two round trips. */
        synchronized void deliver(String mailFrom, String rcptTo, String message)
                throws IOException, MessagingException {
            send(mailFrom, Stage.RECIPIENT);
            send(rcptTo, Stage.CONTENT);
            data().write(message.getBytes(UTF_8));
            finishData();
        }

        private void send(String command, Stage next) throws MessagingException {
            super.sendCommand(command);
            unanswered.add(next);
            if (!offers("PIPELINING")) {
                readReplies();
            }
        }

        /** The library sends DATA through this, and takes the next reply to be its own. */
        @Override
        protected void sendCommand(String command) throws MessagingException {
            super.sendCommand(command);
            readReplies();
        }

        private void readReplies() throws MessagingException {
            while (!unanswered.isEmpty()) {
                if (readServerResponse() / 100 != 2) {
                    throw new MessagingException(getLastServerResponse());
                }
                stage = unanswered.remove();
            }
        }

        boolean offers(String extension) {
            return super.supportsExtension(extension);
        }

        /** Or else the library logs a line for each connection to a server without SMTPUTF8. */
        @Override
        public boolean supportsExtension(String name) {
            return name.equals(SMTPUTF8) || offers(name);
        }

        /** Connecting over a given socket passes no login. */
        @Override
        protected synchronized boolean protocolConnect(String host, int port, String user, String password)
                throws MessagingException {
            return super.protocolConnect(
                    host,
                    port,
                    settings.username().orElse(null),
                    settings.password().orElse(null));
        }
    }
}
