package dev.orderflow.rig;

import static java.util.Objects.requireNonNull;

import dev.orderflow.launcher.CommandException;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * A mail that arrived. Orderflow's Message-IDs read {@code <orderId.kind@domain>}.
 *
 * @param file null if its content was not kept
 */
public record Mail(
        String messageId, String recipient, @Nullable Path file) {
    private static final Session SESSION = Session.getInstance(new Properties());

    public String orderId() {
        return messageId.replaceFirst("^<([^.]*)\\..*", "$1");
    }

    /** Such as receipt. A mail that an order can get several times has an id, as in refund.5f2a. */
    public String kind() {
        return messageId.replaceFirst("^<[^.]*\\.(.*)@.*", "$1");
    }

    public String subject() {
        return read(MimeMessage::getSubject);
    }

    /** The header as it was sent, or "". */
    public String header(String name) {
        return read(message -> message.getHeader(name) == null ? "" : message.getHeader(name, ","));
    }

    public String text() {
        return read(message -> content(message, "text/plain"));
    }

    public String html() {
        return read(message -> content(message, "text/html"));
    }

    private interface Reading {
        String of(MimeMessage message) throws IOException, MessagingException;
    }

    private String read(Reading reading) {
        try (InputStream in = Files.newInputStream(requireNonNull(file))) {
            return reading.of(new MimeMessage(SESSION, in));
        } catch (IOException | MessagingException e) {
            throw new CommandException("Cannot read " + file, e);
        }
    }

    private static String content(Part part, String type) throws IOException, MessagingException {
        if (part.getContent() instanceof Multipart parts) {
            var found = new StringBuilder();
            for (int n = 0; n < parts.getCount(); n++) {
                found.append(content(parts.getBodyPart(n), type));
            }
            return found.toString();
        }
        return part.isMimeType(type) ? part.getContent().toString() : "";
    }
}
