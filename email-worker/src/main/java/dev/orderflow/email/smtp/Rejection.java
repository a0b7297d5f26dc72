package dev.orderflow.email.smtp;

import dev.orderflow.email.smtp.Connection.Stage;
import jakarta.mail.MessagingException;
import java.util.regex.Pattern;

/**
 * Why a send failed. Servers answer RCPT with a 5xx for a bad recipient, but also for a bad greeting, a missing login
 * or a suspended account. Those affect every mail, and end once the owner fixes them. So the recipient is blamed only
 * by a reply that says that the mailbox is at fault, and hints at no other cause.
 *
 * @param reason what the server said, without the addresses in it, so that it may be logged
 */
record Rejection(Scope scope, String reason) {
    enum Scope {
        /** This address will never take mail. */
        RECIPIENT,
        /** This mail may be accepted later, and others may be accepted now. */
        MAIL,
        /** No mail can be sent now. */
        SERVER
    }

    private static final int LONGEST_REASON = 300;
    private static final Pattern ADDRESS = Pattern.compile("\\S+@\\S+");

    /** The codes of RFC 3463 and RFC 7505 for a mailbox or domain that is unknown, moved, disabled or full. */
    private static final Pattern BAD_MAILBOX_CODE = Pattern.compile("^5..[ -]#?5\\.(1\\.([1-46]|10)|2\\.[12])\\b");

    /** "Mailbox unavailable" is not among them: it is the standard text of any 550, also of a refusal by policy. */
    private static final Pattern BAD_MAILBOX_WORDS = Pattern.compile(
            "^55[0-3].*(\\b(unknown|invalid|no such) (user|mailbox|recipient)"
                    + "|\\b(user|mailbox|recipient|address) (is )?(unknown|not found|does not exist))",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern OTHER_CAUSE = Pattern.compile(
            "\\b(5\\.7\\.\\d|5\\.1\\.[78]\\b|sender|sending|outgoing|from\\b|your account|helo|ehlo|client|auth|log ?in"
                    + "|relaying|relay (access|not|denied)|later|temporar|rate\\b|block|spam)",
            Pattern.CASE_INSENSITIVE);

    /** Providers say so at any stage, also after the mail's content. */
    private static final Pattern THROTTLED = Pattern.compile(
            "^421|^4.*\\b(throttl|4\\.3\\.2\\b)|\\bsending (rate|quota|limit)", Pattern.CASE_INSENSITIVE);

    static Rejection of(Throwable failure, Stage stage) {
        String cause = failure.getCause() == null ? "" : ": " + failure.getCause();
        String what = failure instanceof MessagingException ? failure.getMessage() + cause : failure.toString();
        String reason = withoutAddresses(what);
        Scope scope = switch (stage) {
            case SENDER -> Scope.SERVER;
            case RECIPIENT -> blamesTheMailbox(reason) ? Scope.RECIPIENT : Scope.MAIL;
            case CONTENT -> Scope.MAIL;
        };
        return new Rejection(THROTTLED.matcher(reason).find() ? Scope.SERVER : scope, shortened(reason));
    }

    /** Whether the server gave this answer. Otherwise it was not reached. */
    boolean isReply() {
        return reason.matches("\\d{3}\\b.*");
    }

    private static boolean blamesTheMailbox(String reply) {
        return (BAD_MAILBOX_CODE.matcher(reply).find()
                        || BAD_MAILBOX_WORDS.matcher(reply).find())
                && !OTHER_CAUSE.matcher(reply).find();
    }

    private static String withoutAddresses(String reply) {
        return ADDRESS.matcher(reply)
                .replaceAll("<address>")
                .replaceAll("\\s+", " ")
                .strip();
    }

    private static String shortened(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_REASON));
    }
}
