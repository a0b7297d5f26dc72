package dev.orderflow.email.smtp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.rig.Mail;
import dev.orderflow.rig.Mailbox;
import dev.orderflow.streams.redis.EventLoop;
import jakarta.mail.internet.InternetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What arrives at a real mail server. */
class MimeComposerTest {
    @Test
    void deliversAnyTextUnchanged(@TempDir Path folder) throws Exception {
        List<String> pieces = List.of(".", "\n", "\n.\n", " ", "\t", "=", "--=_part", "é", "🍵", "x".repeat(75));
        var random = new Random(7);
        try (var mailbox = new Mailbox(folder)) {
            MailServer server = MailServers.at(mailbox.port(), "Shop", Map.of());
            for (int n = 0; n < 50; n++) {
                String text =
                        random.ints(30, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
                EventLoop.await(
                        server.send(() -> new OutgoingMail("1.receipt", "ada@example.com", "Subject", text, text)));

                Mail mail = mailbox.mails().get(n);
                assertThat(List.of(mail.text(), mail.html()))
                        .allSatisfy(part -> assertThat(part).isEqualToNormalizingNewlines(text));
                assertThat(Files.readAllLines(mail.file())).allMatch(line -> line.length() <= 78);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Smith, Sons & \"Co\" <ltd>", "Théières 🍵 茶の専門店、世界中のお茶を心を込めてお届けします 🍵🍵🍵🍵🍵🍵"})
    void aNameStaysTextInTheHeaders(String name, @TempDir Path folder) throws Exception {
        try (var mailbox = new Mailbox(folder)) {
            var letter =
                    new OutgoingMail("1.receipt", "ada@example.com", name + "\r\nBcc: eve@example.com", ".\n", "<p>");
            EventLoop.await(MailServers.at(mailbox.port(), name, Map.of()).send(() -> letter));
            Mail mail = mailbox.mails().get(0);

            assertThat(mail.subject()).isEqualTo(name + " Bcc: eve@example.com");
            assertThat(InternetAddress.parseHeader(mail.header("From"), true))
                    .extracting(InternetAddress::getPersonal)
                    .containsExactly(name);
            assertThat(Files.readString(mail.file())).isASCII().doesNotContainPattern("[^\r]\n");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 64})
    void writesCleanHeadersForAnAddressOfAnyLength(int length, @TempDir Path folder) throws Exception {
        String address = "a".repeat(length) + "@" + "b".repeat(length - 1) + ".example";
        try (var mailbox = new Mailbox(folder)) {
            EventLoop.await(MailServers.at(mailbox.port(), "Shop", Map.of())
                    .send(() -> new OutgoingMail("1.receipt", address, "Subject", "Text", "<p>Text</p>")));
            Mail mail = mailbox.mails().get(0);

            assertThat(Files.readString(mail.file()))
                    .doesNotContainPattern("[^\r]\n")
                    .doesNotContainIgnoringCase("\ncc:");
            assertThat(mail.header("To")).isEqualTo(address);
            assertThat(mail.header("Date")).isNotEmpty();
        }
    }
}
