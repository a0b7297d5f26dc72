package dev.orderflow.email.smtp;

import static dev.orderflow.email.smtp.MailServers.LETTER;
import static dev.orderflow.email.smtp.MailServers.at;
import static dev.orderflow.email.smtp.MailServers.send;
import static dev.orderflow.email.smtp.MailServers.to;
import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderflow.launcher.Wait;
import dev.orderflow.streams.redis.EventLoop;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.subethamail.smtp.DropConnectionException;
import org.subethamail.smtp.RejectException;

class MailServerTest {
    @AutoClose
    private final Relay relay = Relay.plain();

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
    void namesTheReasonOfAServerThatRefusesTheConnection() {
        try (Relay full = Relay.refusingConnections(421, "4.7.0 Too many connections")) {
            assertThatThrownBy(() -> send(at(full, Map.of()), LETTER))
                    .hasMessageEndingWith(": 421 4.7.0 Too many connections");
        }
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
}
