package dev.orderflow.email.smtp;

/** What became of a mail. */
public sealed interface SendResult {
    record Accepted() implements SendResult {}

    /** The recipient's address is at fault, so trying again would not help. */
    record Refused(String reason) implements SendResult {}

    /** It was not sent, because the mails before it took too long. */
    record Busy() implements SendResult {}
}
