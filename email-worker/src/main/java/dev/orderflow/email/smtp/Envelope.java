package dev.orderflow.email.smtp;

import io.quarkus.mailer.Mail;
import io.vertx.ext.mail.mailencoder.EmailAddress;
import java.net.IDN;
import java.util.regex.Pattern;
import org.apache.james.mime4j.codec.EncoderUtil;
import org.apache.james.mime4j.util.MimeUtil;

/**
 * Addresses letters from the shop. It encodes From and Subject itself, because the mailer's encoder breaks emoji and
 * folds with bare line feeds, which many servers refuse.
 */
final class Envelope {
    private static final Pattern ADDRESS = Pattern.compile("[^\\s\\p{Cntrl},<>()@]+@[^\\s\\p{Cntrl},<>()@]+");

    private final String sender;
    private final String fromHeader;
    private final String domain;

    /** The shop's name is the sender's, unless {@code from} has one of its own: {@code Name <address>}. */
    Envelope(String from, String shopName) {
        try {
            EmailAddress parsed = new EmailAddress(from);
            String name =
                    parsed.getName().isEmpty() ? shopName : parsed.getName().replaceAll("^\"|\"$", "");
            sender = onTheWire(parsed.getEmail());
            fromHeader = EncoderUtil.encodeAddressDisplayName(oneLine(name)) + " <" + sender + ">";
            domain = sender.substring(sender.indexOf('@') + 1);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Set QUARKUS_MAILER_FROM to the shop's address, such as orders@shop.example", e);
        }
    }

    /** Throws {@link IllegalArgumentException} if SMTP cannot carry the recipient's address. */
    Mail around(Letter letter) {
        String subject = EncoderUtil.encodeIfNecessary(
                oneLine(letter.subject()), EncoderUtil.Usage.TEXT_TOKEN, "Subject: ".length());
        return new Mail()
                .setFrom(sender)
                .addTo(onTheWire(letter.to()))
                .addHeader("From", MimeUtil.fold(fromHeader, "From: ".length()))
                .addHeader("Subject", MimeUtil.fold(subject, "Subject: ".length()))
                .addHeader("Message-ID", "<" + letter.id() + "@" + domain + ">")
                .addHeader("Auto-Submitted", "auto-generated")
                .setText(letter.text())
                .setHtml(letter.html());
    }

    /** A domain has an ASCII form. The part before the {@code @} has none, and is for the server to judge. */
    private static String onTheWire(String address) {
        if (!ADDRESS.matcher(address).matches()) {
            throw new IllegalArgumentException("Not a mail address");
        }
        int at = address.indexOf('@');
        String domain = address.substring(at + 1);
        // The JDK follows IDNA2003, which turns these letters into others, and so the domain into someone else's.
        if (domain.contains("ß") || domain.contains("ς")) {
            return address;
        }
        return address.substring(0, at + 1) + IDN.toASCII(domain);
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\p{Cntrl}+", " ");
    }
}
