package dev.orderflow.email.smtp;

import io.vertx.core.Future;
import java.util.function.Supplier;

/** Sends a mail. */
@FunctionalInterface
public interface MailSender {
    /**
     * The mail is written only when its turn has come, so that those that wait take little memory. That happens on a
     * thread that may block. A failed future means "try again later". The mail may have been delivered all the same.
     */
    Future<SendResult> send(Supplier<OutgoingMail> mail);
}
