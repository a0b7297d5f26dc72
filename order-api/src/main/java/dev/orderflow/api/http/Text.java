package dev.orderflow.api.http;

/** The rule for all text that users give: one line, so that it cannot pass for a mail header or a second log line. */
public final class Text {
    public static final int MAX_USER_ID_LENGTH = 128;

    public static final int MAX_EMAIL_LENGTH = 254;
    private static final int MAX_IDEMPOTENCY_KEY_LENGTH = 255;

    private Text() {}

    /**
     * Returns the text if it keeps the rule.
     *
     * @throws IllegalArgumentException with a message that is written to follow the name of the field at fault
     */
    public static String line(String text, int maxLength) {
        if (text.isBlank() || text.length() > maxLength) {
            throw new IllegalArgumentException("must have 1 to " + maxLength + " characters");
        }
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            int type = Character.getType(text.codePointAt(i));
            if (type == Character.CONTROL
                    || type == Character.SURROGATE
                    || type == Character.LINE_SEPARATOR
                    || type == Character.PARAGRAPH_SEPARATOR) {
                throw new IllegalArgumentException("must be one line of text, without control characters");
            }
        }
        return text;
    }

    public static String userId(String text) {
        return parameter("userId", text, MAX_USER_ID_LENGTH);
    }

    /** An address to look for. */
    public static String email(String text) {
        return withPlusSigns(parameter("email", text, MAX_EMAIL_LENGTH));
    }

    /** A plus sign that a URL did not escape arrives as a space. This is for values that never have a space. */
    static String withPlusSigns(String parameter) {
        return parameter.replace(' ', '+');
    }

    static String idempotencyKey(String text) {
        return parameter("Idempotency-Key", text, MAX_IDEMPOTENCY_KEY_LENGTH);
    }

    /** The same rule for a header, a path segment or a query parameter. */
    static String parameter(String name, String text, int maxLength) {
        try {
            return line(text, maxLength);
        } catch (IllegalArgumentException broken) {
            throw Problem.badRequest(name + " " + broken.getMessage() + ".");
        }
    }
}
