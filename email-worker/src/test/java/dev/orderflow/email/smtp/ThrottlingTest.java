package dev.orderflow.email.smtp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.email.smtp.Connection.Stage;
import dev.orderflow.launcher.Wait;
import dev.orderflow.streams.redis.EventLoop;
import jakarta.mail.MessagingException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.subethamail.smtp.RejectException;

/** Each refused mail ends its connection, so a provider's rate limit must not lead to a login for every mail. */
class ThrottlingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SERVER | 454 Throttling failure: Maximum sending rate exceeded.
            SERVER | 432 4.3.2 Concurrent connections limit exceeded
            SERVER | 421 4.7.0 Try again later, closing connection.
            SERVER | 550 5.4.5 Daily user sending quota exceeded
            MAIL   | 452 4.2.2 Mailbox over quota
            MAIL   | 450 4.2.1 The user is receiving mail at a rate that prevents more from being delivered
            MAIL   | 450 4.2.0 <throttle@example.com>: Greylisted
            """)
    void tellsALimitOnTheShopFromOneOnARecipient(Rejection.Scope scope, String reply) {
        assertThat(Rejection.of(new MessagingException(reply), Stage.RECIPIENT).scope())
                .isEqualTo(scope);
        assertThat(Rejection.of(new MessagingException(reply), Stage.CONTENT).scope())
                .isEqualTo(scope);
    }

    @Test
    void pausesLongerEachTime() {
        try (Relay relay = Relay.plain()) {
            relay.onRecipient = () -> {
                throw new RejectException(454, "Throttling failure");
            };
            MailServer server = MailServers.at(relay.port, "Shop", Map.of());
            var mail = new OutgoingMail("1.receipt", "ada@example.com", "Subject", "Text", "<p>Text</p>");
            long began = System.nanoTime();

            Wait.until("the third connection", () -> {
                EventLoop.await(server.send(() -> mail).otherwiseEmpty());
                return relay.connections.size() == 3;
            });

            assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThanOrEqualTo(Duration.ofSeconds(1 + 2));
        }
    }
}
