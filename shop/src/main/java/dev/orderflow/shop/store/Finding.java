package dev.orderflow.shop.store;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that is wrong, or could not be checked, and what the owner can do about it.
 *
 * @param problem whole sentences for the shop's owner
 * @param orderId like {@code sku} and {@code group}, what it is about
 */
public record Finding(
        String problem,
        Remedy remedy,
        @Nullable String orderId,
        @Nullable String sku,
        @Nullable String group) {

    /** docs/operations.md says which call each stands for. */
    public enum Remedy {
        REPAIR,
        CANCEL_ORDER,
        RESUME_ORDER,
        MEND_ORDER,
        REMOVE_ORDER,
        ENTER_PRODUCT,
        REPLAY_OR_DISCARD,
        RETIRE_GROUP,
        SETTLE_AT_PROVIDER,
        RESTORE_BACKUP,
        AUDIT_AGAIN;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public static Finding of(Remedy remedy, String problem) {
        return new Finding(problem, remedy, null, null, null);
    }

    public static Finding ofOrder(String orderId, Remedy remedy, String problem) {
        return new Finding(problem, remedy, orderId, null, null);
    }

    public static Finding ofProduct(String sku, Remedy remedy, String problem) {
        return new Finding(problem, remedy, null, sku, null);
    }

    public static Finding ofGroup(String group, Remedy remedy, String problem) {
        return new Finding(problem, remedy, null, null, group);
    }

    /** With one more sentence. */
    public Finding and(String sentence, Remedy otherRemedy) {
        return new Finding(problem + " " + sentence, otherRemedy, orderId, sku, group);
    }
}
