package dev.orderflow.email.smtp;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeUtility;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.angus.mail.util.QPEncoderStream;

/** Turns a mail into a MIME message from the shop. */
final class MimeComposer {
    private static final Pattern NAME_AND_ADDRESS = Pattern.compile("\"?(.*?)\"?\\s*<([^<>]+)>");

    private static final Pattern CONTROLS = Pattern.compile("\\p{Cntrl}+");
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("EEE, d MMM yyyy HH:mm:ss Z", Locale.US).withZone(ZoneOffset.UTC);

    /** Quoted-printable text never has "=_" in it. */
    private static final String BOUNDARY = "=_part";

    private final Address sender;
    private final String fromHeader;

    /** The shop's name is the sender's, unless {@code from} has one of its own: {@code Name <address>}. */
    MimeComposer(String from, String shopName) {
        Matcher named = NAME_AND_ADDRESS.matcher(from.strip());
        boolean inBrackets = named.matches();
        String name = inBrackets && !named.group(1).isEmpty() ? named.group(1) : shopName;
        sender = Address.parse(inBrackets ? named.group(2) : from.strip())
                .orElseThrow(() -> new IllegalArgumentException(
                        "Set QUARKUS_MAILER_FROM to the shop's address, such as orders@shop.example"));
        try {
            var mailbox = new InternetAddress(sender.toString(), oneLine(name), UTF_8.name());
            fromHeader = MimeUtility.fold("From: ".length(), mailbox.toString());
        } catch (UnsupportedEncodingException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    Address sender() {
        return sender;
    }

    /** The whole message. Every line of it ends with CRLF. */
    String compose(OutgoingMail mail, Address to) throws IOException {
        String subject = MimeUtility.encodeText(oneLine(mail.subject()), UTF_8.name(), null);
        return String.join(
                "\r\n",
                "Date: " + DATE.format(Instant.now()),
                "From: " + fromHeader,
                "To: " + to,
                "Message-ID: <" + mail.id() + "@" + sender.domain() + ">",
                "Subject: " + MimeUtility.fold("Subject: ".length(), subject),
                "Auto-Submitted: auto-generated",
                "MIME-Version: 1.0",
                "Content-Type: multipart/alternative; boundary=\"" + BOUNDARY + "\"",
                "",
                part("text/plain", mail.text()),
                part("text/html", mail.html()),
                "--" + BOUNDARY + "--",
                "");
    }

    private static String part(String type, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        // No byte becomes more than three, and a few more break the long lines.
        var encoded = new ByteArrayOutputStream(4 * bytes.length) {
            @Override
            @SuppressWarnings(
                    "UnsynchronizedOverridesSynchronized") // The encoder writes single bytes, each with a lock.
            public void write(int one) {
                buf[count++] = (byte) one;
            }
        };
        try (var encoder = new QPEncoderStream(encoded)) {
            encoder.write(bytes);
        }
        return "--" + BOUNDARY + "\r\nContent-Type: " + type
                + "; charset=UTF-8\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n" + encoded.toString(US_ASCII);
    }

    private static String oneLine(String text) {
        return CONTROLS.matcher(text).replaceAll(" ");
    }
}
