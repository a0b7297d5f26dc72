package dev.orderflow.payment.stripe;

import static dev.orderflow.payment.stripe.StripeGateway.result;
import static java.util.Objects.requireNonNullElse;

import com.stripe.model.PaymentIntent;
import com.stripe.model.Refund;
import com.stripe.model.checkout.Session;
import dev.orderflow.payment.gateway.Gateway.Result;
import dev.orderflow.payment.gateway.Gateway.State;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.shop.domain.Payment;
import dev.orderflow.shop.orderstore.PaymentNotes;
import dev.orderflow.shop.orderstore.PaymentNotes.FailedRefund;
import dev.orderflow.streams.EntryContext;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes sure that the shop keeps no money for a cancelled order. Its status already keeps any new intent from being
 * stored. A stored one is cancelled or, if a confirm got there first, refunded: Stripe lets only one of the two win.
 */
final class Cancellations {
    private static final Set<String> NOT_PAID_OUT = Set.of("failed", "canceled");
    private static final String ADVICE =
            " If you have already repaid the buyer, discard this. Otherwise replay it to try"
                    + " another refund, or repay the buyer in some other way and discard it.";
    private static final String ADVICE_ON_A_DISPUTE =
            " The buyer has disputed the charge, and gets the money from their"
                    + " bank if they win. Answer the dispute in Stripe's dashboard and pay nothing meanwhile."
                    + " Replay this if you win it, and discard it if you lose.";

    private final StripeApi stripe;
    private final PaymentNotes notes;
    private final NewPayments newPayments;

    Cancellations(StripeApi stripe, PaymentNotes notes, NewPayments newPayments) {
        this.newPayments = newPayments;
        this.stripe = stripe;
        this.notes = notes;
    }

    Result cancel(Order cancelled, EntryContext context) {
        // Only the first attempt notes the replay, so that its retries do not start another refund after its own has
        // failed.
        if (context.replayed() && context.attempt() == 1) {
            notes.noteReplayedRefund(cancelled.id());
        }
        Payment payment = cancelled.payment();
        String reference =
                payment == null ? newPayments.findForgotten(cancelled).orElse(null) : payment.reference();
        if (reference == null) {
            return result(State.VOIDED, null, "", false);
        }
        if (!CheckoutPages.isPage(reference)) {
            return cancel(cancelled, stripe.read(reference), context);
        }
        Session page = new CheckoutPages(stripe).close(reference);
        return CheckoutPages.intentOf(page)
                .map(intent -> cancel(cancelled, intent, context))
                .orElse(result(CheckoutPages.isOpen(page) ? State.PENDING : State.VOIDED, reference, "", false));
    }

    private Result cancel(Order cancelled, PaymentIntent intent, EntryContext context) {
        String intentId = intent.getId();
        return switch (intent.getStatus()) {
            case "succeeded" -> refund(cancelled, intent, context.replayed());
            case "processing" -> result(State.PENDING, intentId, "", true);
            case "canceled" -> result(State.VOIDED, intentId, "", true);
            default ->
                cancelled.purchase().charge().method() == null
                        ? result(CheckoutPages.isSettling(intent) ? State.PENDING : State.VOIDED, intentId, "", true)
                        : cancelIntent(intentId);
        };
    }

    private Result cancelIntent(String intentId) {
        try {
            stripe.cancel(intentId);
            return result(State.VOIDED, intentId, "", false);
        } catch (StripeFailure failure) {
            if (failure.hasCode("payment_intent_unexpected_state")) {
                return result(State.PENDING, intentId, "", false);
            }
            throw failure;
        }
    }

    /**
     * Lists the refunds first. An earlier try may have made one and lost the reply, or the owner may have made one in
     * the dashboard.
     */
    private Result refund(Order cancelled, PaymentIntent intent, boolean replayed) {
        String orderId = cancelled.id();
        List<Refund> refunds = stripe.refundsOf(intent.getId());
        List<Refund> notFailed =
                refunds.stream().filter(refund -> !failed(refund)).toList();
        if (notFailed.stream().mapToLong(Refund::getAmount).sum() >= intent.getAmount()) {
            return progress(intent, notFailed, true);
        }
        // The money of a partial refund that failed before the cancel is simply part of what is left.
        Optional<Refund> lastFailed = refunds.stream()
                .filter(refund -> failed(refund)
                        && (PartialRefunds.ownId(refund).isEmpty() || cancelled.took(OrderTransition.REFUNDED)))
                .findFirst();
        Optional<FailedRefund> noted = notes.failedRefund(orderId);
        if (lastFailed.isPresent() && !lastFailed.map(Refund::getId).equals(noted.map(FailedRefund::id))) {
            return fail(orderId, intent, lastFailed.get());
        }
        // The owner may have repaid by hand. Or the last dead letter may never have been made, so make it again.
        if (noted.isPresent() && !(replayed && noted.get().replayed())) {
            String cause = requireNonNullElse(
                    noted.get().cause(),
                    "A refund of " + intent.getId()
                            + " has failed. See why in Stripe's dashboard before you replay or discard this.");
            return result(State.FAILED, intent.getId(), cause, true);
        }
        Refund refund;
        try {
            refund = stripe.refund(orderId, intent.getId());
        } catch (StripeFailure failure) {
            return afterRefusal(
                    orderId, intent, failure, lastFailed.map(Refund::getId).orElse("refused"));
        }
        return failed(refund)
                ? fail(orderId, intent, refund)
                : progress(
                        intent,
                        Stream.concat(notFailed.stream(), Stream.of(refund)).toList(),
                        false);
    }

    /**
     * A refusal makes no refund. The note goes on naming one that failed before, or that would look like a new failure.
     */
    private Result afterRefusal(String orderId, PaymentIntent intent, StripeFailure failure, String refundId) {
        if (failure.hasCode("charge_already_refunded")) {
            return result(State.PENDING, intent.getId(), "", true);
        }
        if (!failure.isRefusal()) {
            throw failure;
        }
        String what = "The refund of " + intent.getId() + " was refused (" + failure.getMessage() + ").";
        return fail(orderId, intent, refundId, what + (failure.isDispute() ? ADVICE_ON_A_DISPUTE : ADVICE));
    }

    private Result fail(String orderId, PaymentIntent intent, Refund refund) {
        String why = requireNonNullElse(refund.getFailureReason(), refund.getStatus());
        String what = "The refund " + refund.getId() + " of " + intent.getId() + " failed (" + why + ").";
        boolean disputed = why.equals("charge_for_pending_refund_disputed");
        return fail(orderId, intent, refund.getId(), what + (disputed ? ADVICE_ON_A_DISPUTE : ADVICE));
    }

    private Result fail(String orderId, PaymentIntent intent, String refundId, String cause) {
        notes.noteFailedRefund(orderId, refundId, cause);
        return result(State.FAILED, intent.getId(), cause, false);
    }

    private static Result progress(PaymentIntent intent, List<Refund> refunds, boolean repeat) {
        boolean done = refunds.stream().allMatch(refund -> refund.getStatus().equals("succeeded"));
        return result(done ? State.REFUNDED : State.PENDING, intent.getId(), "", repeat);
    }

    static boolean failed(Refund refund) {
        return NOT_PAID_OUT.contains(refund.getStatus());
    }
}
