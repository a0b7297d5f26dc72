package dev.orderflow.email.smtp;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderflow.launcher.Wait;
import dev.orderflow.streams.redis.EventLoop;
import io.vertx.core.Future;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.subethamail.smtp.DropConnectionException;
import org.subethamail.smtp.RejectException;

class MailServerTest {
    private static final Map<String, String> LOGIN = Map.of("username", "shop", "password", "secret");
    private static final OutgoingMail LETTER = to("ada@example.com");

    private static Path keyStore;
    private static Path certificate;

    @AutoClose
    private final Relay relay = Relay.plain();

    @BeforeAll
    static void makeCertificate(@TempDir Path folder) throws Exception {
        keyStore = Relay.makeKeyStore(folder);
        certificate = Relay.exportCertificate(keyStore);
    }

    @Test
    void logsInAfterStartTls() throws Exception {
        try (Relay secure = Relay.withStartTls(keyStore)) {
            assertThat(send(trusting(secure, "127.0.0.1"), LETTER)).isEqualTo(new SendResult.Accepted());
            assertThat(secure.passwordsSeen).containsExactly("secret");
        }
    }

    @Test
    void logsInOverTlsFromTheStartOnlyToAServerWhoseCertificateFits() throws Exception {
        try (Relay secure = Relay.withTlsFromTheStart(keyStore)) {
            var settings = new HashMap<>(LOGIN);
            settings.putAll(Map.of("tls", "true", "start-tls", "DISABLED"));
            assertThatThrownBy(() -> send(at(secure, settings), LETTER)).hasMessageContaining("certification path");
            settings.putAll(Map.of("truststore.paths", certificate.toString(), "host", "localhost"));
            assertThatThrownBy(() -> send(at(secure, settings), LETTER)).hasMessageContaining("localhost");
            assertThat(secure.passwordsSeen).isEmpty();

            settings.put("host", "127.0.0.1");
            assertThat(send(at(secure, settings), LETTER)).isEqualTo(new SendResult.Accepted());
            assertThat(secure.passwordsSeen).containsExactly("secret");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "trust-all, true, QUARKUS_MAILER_TRUST_ALL",
        "dkim.enabled, true, QUARKUS_MAILER_DKIM_ENABLED",
        "hots, smtp.shop.example, QUARKUS_MAILER_HOTS",
        "username, shop, QUARKUS_MAILER_PASSWORD",
        "password, secret, QUARKUS_MAILER_USERNAME",
        "truststore.password, secret, QUARKUS_MAILER_TRUSTSTORE_PATHS",
        "truststore.paths, missing.pem, QUARKUS_MAILER_TRUSTSTORE_PATHS",
        "own-host-name, two words, QUARKUS_MAILER_OWN_HOST_NAME",
        "max-pool-size, 0, QUARKUS_MAILER_MAX_POOL_SIZE",
        "port, 70000, QUARKUS_MAILER_PORT",
        "timeout, 0s, QUARKUS_MAILER_TIMEOUT",
        "from, shop, QUARKUS_MAILER_FROM"
    })
    void refusesASettingThatItWouldIgnoreOrCannotUse(String name, String value, String named) {
        assertThatThrownBy(() -> at(relay, Map.of(name, value))).hasMessageContaining(named);
    }

    @Test
    void greetsWithAFullName() {
        send(at(relay, Map.of()), LETTER);
        send(at(relay, Map.of("own-host-name", "mail.shop.example")), LETTER);
        send(at(relay, Map.of("from", "shop@localhost")), LETTER);

        assertThat(relay.greetedAs).containsExactly("shop.example", "mail.shop.example", "[127.0.0.1]");
    }

    @Test
    void reusesAConnectionAndReplacesOneThatTheServerEnds() {
        MailServer server = at(relay, Map.of());
        send(server, LETTER);
        send(server, LETTER);
        assertThat(relay.connections).hasSize(1);

        relay.onSender = () -> {
            relay.onSender = () -> {};
            throw new DropConnectionException(421, "Too many messages on this connection");
        };

        assertThat(send(server, LETTER)).isEqualTo(new SendResult.Accepted());
        assertThat(relay.deliveredTo).hasSize(3);
        assertThat(relay.connections).hasSize(2);
    }

    @Test
    void keepsThePasswordFromAServerWithoutTls() {
        assertThatThrownBy(() -> send(at(relay, LOGIN), LETTER)).hasMessageContaining("STARTTLS");
        assertThat(relay.passwordsSeen).isEmpty();
    }

    @Test
    void keepsThePasswordFromAServerWithAnUnknownOrMisnamedCertificate() throws Exception {
        try (Relay secure = Relay.withStartTls(keyStore)) {
            assertThatThrownBy(() -> send(at(secure, LOGIN), LETTER)).hasMessageContaining("certification path");
            assertThatThrownBy(() -> send(trusting(secure, "localhost"), LETTER))
                    .hasMessageContaining("localhost");
            assertThat(secure.passwordsSeen).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"OPTIONAL", "DISABLED"})
    void refusesSettingsThatAllowALoginInTheClear(String startTls) {
        assertThatThrownBy(() -> at(relay, Map.of("username", "shop", "start-tls", startTls)))
                .hasMessageContaining("QUARKUS_MAILER_START_TLS=REQUIRED");
    }

    @Test
    void aRefusedLoginIsAnOutageThatIsNotHammered() throws Exception {
        try (Relay secure = Relay.withStartTls(keyStore)) {
            secure.password = "changed";
            MailServer server = trusting(secure, "127.0.0.1");
            var sends =
                    Stream.generate(() -> server.send(() -> LETTER)).limit(200).toList();
            EventLoop.await(Future.join(sends).otherwiseEmpty());

            assertThat(sends).allMatch(Future::failed);
            assertThat(secure.passwordsSeen).hasSizeBetween(1, 100);
            secure.password = "secret";
            eventually().ignoreExceptions().until(() -> send(server, LETTER) instanceof SendResult.Accepted);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            550 | 5.1.1 <ada@example.com>: Recipient address rejected: User unknown in relay recipient table
            552 | 5.2.2 Mailbox over quota
            550 | 5.1.1 Requested action not taken: mailbox unavailable
            553 | <relay-fan@example.com> address unknown.
            550 | No such user here
            550 | 5.1.1 The email account that you tried to reach does not exist.
            """)
    void blamesTheRecipientForABadMailbox(int code, String text) {
        relay.onRecipient = () -> {
            throw new RejectException(code, text);
        };

        assertThat(send(at(relay, Map.of()), LETTER))
                .isInstanceOfSatisfying(
                        SendResult.Refused.class,
                        refused -> assertThat(refused.reason())
                                .startsWith(code + " ")
                                .doesNotContain("@"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            554 | 5.7.1 <ada@example.com>: Relay access denied
            550 | relay not permitted
            530 | Authentication required
            550 | 5.1.0 <orders@shop.example>: Sender address rejected: User unknown
            550 | 5.4.5 Daily user sending quota exceeded
            450 | 4.2.0 <ada@example.com>: Greylisted
            550 | Requested action not taken: mailbox unavailable. Try again later
            550 | Outgoing mail from shop.example has been suspended
            504 | 5.5.2 <localhost>: Helo command rejected: need fully-qualified hostname
            550 | 5.1.1 <orders@shop.example>: Sender address rejected: User unknown
            550 | 5.2.1 The user is receiving mail at a rate that prevents more from being delivered
            550 | Requested action not taken: mailbox unavailable
            550 | Administrative decision
            """)
    void triesAgainWhenTheFaultIsTheShopsOrMayPass(int code, String text) {
        relay.onRecipient = () -> {
            throw new RejectException(code, text);
        };

        assertThatThrownBy(() -> send(at(relay, Map.of()), LETTER))
                .hasMessageContaining(code + " ")
                .hasMessageNotContaining("@");
    }

    @Test
    void tellsTheRepliesOfAPipeliningServerApart() {
        relay.offerOnly("PIPELINING");
        relay.answersAfterData = true;
        MailServer server = at(relay, Map.of());
        Relay.Answer unknown = () -> {
            throw new RejectException(550, "5.1.1 User unknown");
        };

        assertThat(send(server, LETTER)).isEqualTo(new SendResult.Accepted());
        relay.onRecipient = unknown;
        assertThat(send(server, LETTER)).isInstanceOf(SendResult.Refused.class);
        relay.onSender = unknown;
        assertThatThrownBy(() -> send(server, LETTER)).hasMessageContaining("550 ");
        assertThat(relay.deliveredTo).hasSize(1);
    }

    @Test
    void neitherWritesNorSendsAMailThatHasWaitedTooLongForASlowServer() {
        Duration longestWait = Duration.ofSeconds(2);
        relay.onRecipient = () -> Wait.pause(longestWait.plusMillis(500));
        MailServer server = MailServers.at(relay.port, "Shop", Map.of("max-pool-size", "1"), longestWait);

        Future<SendResult> first = server.send(() -> LETTER);
        Future<SendResult> second = server.send(() -> {
            throw new AssertionError("It was written");
        });

        assertThat(EventLoop.await(first)).isEqualTo(new SendResult.Accepted());
        assertThat(EventLoop.await(second)).isEqualTo(new SendResult.Busy());
        assertThat(relay.deliveredTo).hasSize(1);
    }

    @Test
    void givesUpTheConnectionToAServerThatFellSilent() {
        var thawed = new CompletableFuture<Void>();
        relay.onRecipient = thawed::join;
        MailServer server = at(relay, Map.of("max-pool-size", "1", "timeout", "500ms"));
        try {
            assertThatThrownBy(() -> send(server, LETTER)).hasMessageContaining("imeout");
            relay.onRecipient = () -> {};

            eventually().ignoreExceptions().until(() -> send(server, LETTER) instanceof SendResult.Accepted);
        } finally {
            thawed.complete(null);
        }
    }

    @ParameterizedTest
    @CsvSource({"ada@bücher.example, ada@xn--bcher-kva.example", "ada@straße.example, ada@xn--strae-oqa.example"})
    void sendsToAnInternationalDomainInItsAsciiForm(String address, String onTheWire) {
        send(at(relay, Map.of()), to(address));

        assertThat(relay.deliveredTo).containsExactly(onTheWire);
    }

    @Test
    void declaresSmtpUtf8OnlyForAnAddressThatNeedsIt() {
        MailServer server = at(relay, Map.of());
        send(server, to("åsa@example.com"));
        send(server, LETTER);

        assertThat(relay.deliveredTo).containsExactly("åsa@example.com", "ada@example.com");
        assertThat(relay.mailCommands)
                .containsExactly("MAIL FROM:<orders@shop.example> SMTPUTF8", "MAIL FROM:<orders@shop.example>");
    }

    @Test
    void keepsAMailThatNeedsSmtpUtf8FromAServerWithoutIt() {
        relay.offerOnly("8BITMIME");
        MailServer server = at(relay, Map.of());

        assertThatThrownBy(() -> send(server, to("åsa@example.com"))).hasMessageContaining("SMTPUTF8");
        assertThat(send(server, LETTER)).isEqualTo(new SendResult.Accepted());
        assertThat(relay.deliveredTo).containsExactly("ada@example.com");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ada@example.com\r\nRCPT TO:<eve@example.com>", "Ada <eve@example.com>", "ada@a..b", "ada"})
    void refusesWhatIsNotOnePlainAddress(String address) {
        assertThat(send(at(relay, Map.of()), to(address))).isInstanceOf(SendResult.Refused.class);
        assertThat(relay.deliveredTo).isEmpty();
    }

    private static OutgoingMail to(String address) {
        return new OutgoingMail("1.receipt", address, "Subject", "Text", "<p>Text</p>");
    }

    private static MailServer at(Relay relay, Map<String, String> settings) {
        return MailServers.at(relay.port, "Shop", settings);
    }

    private static MailServer trusting(Relay relay, String host) {
        var settings = new HashMap<>(LOGIN);
        settings.putAll(Map.of(
                "host",
                host,
                "truststore.paths",
                keyStore.toString(),
                "truststore.password",
                Relay.KEY_STORE_PASSWORD));
        return at(relay, settings);
    }

    private static SendResult send(MailServer server, OutgoingMail letter) {
        return EventLoop.await(server.send(() -> letter));
    }
}
