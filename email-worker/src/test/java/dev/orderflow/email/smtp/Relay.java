package dev.orderflow.email.smtp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.subethamail.smtp.DropConnectionException;
import org.subethamail.smtp.MessageHandler;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.internal.command.MailCommand;
import org.subethamail.smtp.internal.server.BaseCommand;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.smtp.server.Session;
import org.subethamail.smtp.server.SessionHandler;

/** An SMTP server like a mail provider's: it takes a login, may offer STARTTLS, and answers RCPT as it is told. */
final class Relay implements AutoCloseable {
    static final String KEY_STORE_PASSWORD = "for-tests";

    interface Answer {
        void answer() throws RejectException;
    }

    final int port = Ports.free();
    final List<String> passwordsSeen = new CopyOnWriteArrayList<>();
    final List<String> deliveredTo = new CopyOnWriteArrayList<>();
    final List<String> greetedAs = new CopyOnWriteArrayList<>();
    final List<String> mailCommands = new CopyOnWriteArrayList<>();
    final Set<SocketAddress> connections = ConcurrentHashMap.newKeySet();
    volatile boolean answersAfterData;
    volatile String password = "secret";
    volatile Answer onSender = () -> {};
    volatile Answer onRecipient = () -> {};

    private final SMTPServer server;

    private Relay(UnaryOperator<SMTPServer.Builder> tls) {
        server = tls.apply(SMTPServer.port(port))
                .bindAddress(InetAddress.getLoopbackAddress())
                .hostName("localhost")
                .insertReceivedHeaders(false)
                .authenticationHandlerFactory(new EasyAuthenticationHandlerFactory((user, given, context) -> {
                    passwordsSeen.add(given);
                    if (!given.equals(password)) {
                        throw new LoginFailedException();
                    }
                }))
                .messageHandlerFactory(context -> {
                    connections.add(context.getRemoteAddress());
                    greetedAs.add(context.getHelo().orElse(""));
                    return new Transaction();
                })
                .build();
        server.getCommandHandler().addCommand(new BaseCommand("MAIL", "") {
            @Override
            public void execute(String line, Session session) throws IOException, DropConnectionException {
                mailCommands.add(line);
                // A client that waits for this command's reply never sends RCPT and DATA.
                List<String> next = answersAfterData
                        ? List.of(
                                session.getReader().readLine(),
                                session.getReader().readLine())
                        : List.of();
                new MailCommand().execute(line, session);
                for (String command : next) {
                    server.getCommandHandler().handleCommand(session, command);
                }
            }
        });
        server.start();
    }

    static Relay plain() {
        return new Relay(builder -> builder);
    }

    static Relay refusingConnections(int code, String text) {
        return new Relay(builder -> builder.sessionHandler(new SessionHandler() {
            @Override
            public SessionAcceptance accept(Session session) {
                return SessionAcceptance.failure(code, text);
            }

            @Override
            public void onSessionEnd(Session session) {}
        }));
    }

    static Relay withStartTls(Path keyStore) throws GeneralSecurityException, IOException {
        SSLContext tls = tls(keyStore);
        return new Relay(builder -> builder.requireTLS().requireAuth().startTlsSocketFactory(tls));
    }

    static Relay withTlsFromTheStart(Path keyStore) throws GeneralSecurityException, IOException {
        SSLContext tls = tls(keyStore);
        return new Relay(builder -> builder.requireAuth().serverSocketFactory(tls));
    }

    private static SSLContext tls(Path keyStore) throws GeneralSecurityException, IOException {
        char[] secret = KEY_STORE_PASSWORD.toCharArray();
        var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(keyStore.toFile(), secret), secret);
        var tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        return tls;
    }

    void offerOnly(String extension) {
        server.getCommandHandler().addCommand(new BaseCommand("EHLO", "") {
            @Override
            public void execute(String line, Session session) throws IOException {
                session.sendResponse("250-localhost\r\n250 " + extension);
            }
        });
    }

    /** The certificate of {@link #makeKeyStore}, as a .pem file beside it. */
    static Path exportCertificate(Path keyStore) throws GeneralSecurityException, IOException {
        byte[] certificate = KeyStore.getInstance(keyStore.toFile(), KEY_STORE_PASSWORD.toCharArray())
                .getCertificate("mykey")
                .getEncoded();
        return Files.writeString(
                keyStore.resolveSibling("relay.pem"),
                "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(certificate)
                        + "\n-----END CERTIFICATE-----\n");
    }

    /** A self-signed certificate for 127.0.0.1 alone. */
    static Path makeKeyStore(Path folder) throws IOException, InterruptedException {
        Path file = folder.resolve("relay.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process process = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=relay",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        KEY_STORE_PASSWORD)
                .start();
        assertThat(process.waitFor()).isZero();
        return file;
    }

    @Override
    public void close() {
        server.stop();
    }

    private final class Transaction implements MessageHandler {
        private String recipient = "";

        @Override
        public void from(String sender) throws RejectException {
            onSender.answer();
        }

        @Override
        public void recipient(String address) throws RejectException {
            recipient = address;
            onRecipient.answer();
        }

        @Override
        public String data(InputStream mail) throws IOException {
            mail.readAllBytes();
            deliveredTo.add(recipient);
            return null;
        }

        @Override
        public void done() {}
    }
}
