package dev.orderflow.email.smtp;

import static dev.orderflow.email.smtp.MailServers.LETTER;
import static dev.orderflow.email.smtp.MailServers.at;
import static dev.orderflow.email.smtp.MailServers.send;
import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderflow.streams.redis.EventLoop;
import io.vertx.core.Future;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The password goes only over TLS, to a server whose certificate fits. */
class LoginTest {
    private static final Map<String, String> LOGIN = Map.of("username", "shop", "password", "secret");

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
}
