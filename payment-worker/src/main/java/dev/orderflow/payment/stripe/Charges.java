package dev.orderflow.payment.stripe;

import static dev.orderflow.payment.stripe.StripeGateway.result;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.stripe.model.PaymentIntent;
import com.stripe.model.StripeError;
import com.stripe.model.checkout.Session;
import dev.orderflow.payment.gateway.Gateway.Result;
import dev.orderflow.payment.gateway.Gateway.State;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.Payment;
import dev.orderflow.shop.domain.PaymentHint;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.orderstore.PaymentHints;
import dev.orderflow.shop.orderstore.PaymentNotes;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.EventLoop;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Charges in two steps: create an unconfirmed intent and store its id, then confirm the stored id. An order has one
 * stored intent and an intent succeeds once, so no crash, race or late replay can charge twice. Reading the intent
 * settles any unknown outcome. A Checkout page is stored in the same way, before the buyer learns of it.
 */
final class Charges {
    private static final String UNCONFIRMED = "requires_confirmation";

    private final StripeApi stripe;
    private final PaymentNotes notes;
    private final AccountCheck accountCheck;
    private final NewPayments newPayments;
    private final CheckoutPages pages;
    private final PaymentHints hints;

    Charges(Store store, StripeApi stripe, AccountCheck accountCheck, NewPayments newPayments) {
        this.hints = new PaymentHints(store);
        this.stripe = stripe;
        this.notes = new PaymentNotes(store);
        this.accountCheck = accountCheck;
        this.newPayments = newPayments;
        this.pages = new CheckoutPages(stripe);
    }

    /** Takes the payment of an order that has just been read as far as it can go without the buyer. It blocks. */
    Result advance(Order order, boolean windowEnded) {
        Payment payment = order.payment();
        String reference = payment == null ? null : payment.reference();
        String reason = requireNonNullElse(order.reason(), DeclineReasons.PAYMENT_DECLINED);
        return switch (order.status()) {
            case PAID, SHIPPED -> result(State.CAPTURED, reference, "", true);
            case DECLINED -> result(State.DECLINED, reference, reason, true);
            case EXPIRED -> result(State.EXPIRED, reference, "", true);
            // If an intent is stored, the cancel's own event deals with it.
            case CANCELLED -> result(State.VOIDED, reference, "", true);
            case PENDING, OUT_OF_STOCK -> result(State.FAILED, null, "The order holds no stock", false);
            case RESERVED, AWAITING_PAYMENT -> {
                if (payment == null) {
                    yield begin(order);
                }
                // A payment without a reference is a stored refusal.
                yield reference == null
                        ? result(State.DECLINED, null, reason, false)
                        : resume(order, reference, windowEnded);
            }
        };
    }

    private Result begin(Order reserved) {
        String reference;
        try {
            reference = newPayments.findOrCreate(reserved);
        } catch (StripeFailure failure) {
            return advance(notes.offerRefusal(reserved.id(), Payment.STRIPE, declineReasonOrThrow(failure)), false);
        }
        Order order = notes.offerIntent(reserved.id(), Payment.STRIPE, reference);
        boolean won =
                order.status() == Status.RESERVED && new Payment(Payment.STRIPE, reference).equals(order.payment());
        return won && !isHosted(order) ? confirm(order, reference) : advance(order, false);
    }

    /** Throws unless the order is known to be at fault. */
    private String declineReasonOrThrow(StripeFailure failure) {
        String reason = failure.declineReason().orElseThrow(() -> failure);
        if (failure.isMissing() && !accountCheck.keyBelongsToShop()) {
            throw new IllegalStateException("Stripe does not know this order's payment method or customer, and has"
                    + " accepted no other order of this store under this key's account."
                    + " Check that ORDERFLOW_STRIPE_KEY and the checkout page's key belong to one account.");
        }
        return reason;
    }

    private Result resume(Order order, String reference, boolean windowEnded) {
        if (CheckoutPages.isPage(reference)) {
            Session page = windowEnded ? pages.close(reference) : stripe.readSession(reference);
            return CheckoutPages.isOpen(page)
                    ? Result.needsBuyer(new Payment(Payment.STRIPE, reference), page.getUrl())
                    : CheckoutPages.intentOf(page)
                            .map(intent -> outcome(order, intent, false, false))
                            .orElse(result(State.EXPIRED, reference, "", false));
        }
        PaymentIntent intent = stripe.read(reference);
        boolean reserved = order.status() == Status.RESERVED;
        return reserved && intent.getStatus().equals(UNCONFIRMED)
                ? confirm(order, reference)
                : outcome(order, intent, windowEnded, reserved);
    }

    private Result confirm(Order order, String intentId) {
        PaymentIntent confirmed;
        try {
            confirmed = stripe.confirm(intentId, order.purchase().redirects());
        } catch (StripeFailure failure) {
            return afterFailedConfirm(order, intentId, failure);
        }
        return confirmed.getStatus().equals("succeeded")
                ? result(State.CAPTURED, intentId, "", false)
                : outcome(order, confirmed, false, false);
    }

    private Result afterFailedConfirm(Order order, String intentId, StripeFailure failure) {
        if (failure.wasRejectedBeforeRunning()) {
            throw failure;
        }
        Optional<String> reason = failure.declineReason();
        if (failure.isCardError() && !order.purchase().charge().buyerPresent()) {
            return result(State.DECLINED, intentId, reason.orElseThrow(), false);
        }
        PaymentIntent intent = stripe.read(intentId);
        return intent.getStatus().equals(UNCONFIRMED)
                ? abandon(order, result(State.DECLINED, intentId, reason.orElseThrow(() -> failure), false))
                : outcome(order, intent, false, false);
    }

    private Result outcome(Order order, PaymentIntent intent, boolean windowEnded, boolean repeat) {
        String id = intent.getId();
        boolean buyerPresent = order.purchase().charge().buyerPresent();
        Result expired = result(State.EXPIRED, id, "", repeat);
        if (isHosted(order) && CheckoutPages.isSettling(intent)) {
            return result(State.PENDING, id, "", repeat);
        }
        return switch (intent.getStatus()) {
            case "succeeded" -> {
                // The charge may be one that a restored backup had forgotten, and have been refunded or disputed since.
                if (order.status() == Status.RESERVED) {
                    EventLoop.await(hints.add(new PaymentHint.ChargeChanged(id, order.id())));
                }
                yield result(State.CAPTURED, id, "", repeat);
            }
            case "processing" -> result(State.PENDING, id, "", repeat);
            case "canceled" ->
                windowEnded || (buyerPresent && StripeApi.hasExpired(intent))
                        ? expired
                        : result(State.DECLINED, id, "The payment could not be completed.", repeat);
            // A challenge's URL holds the intent's secret, with which the buyer could pay by another card.
            case "requires_payment_method" ->
                buyerPresent && !isHosted(order)
                        ? abandon(order, afterFailedPayment(intent, repeat))
                        : afterFailedPayment(intent, repeat);
            case "requires_action", UNCONFIRMED -> {
                if (!buyerPresent) {
                    yield abandon(order, result(State.DECLINED, id, DeclineReasons.NEEDS_AUTHENTICATION, false));
                }
                yield windowEnded
                        ? abandon(order, expired)
                        : Result.needsBuyer(new Payment(Payment.STRIPE, id), challengeUrl(intent));
            }
            default -> throw new IllegalStateException("The intent " + id + " has the status " + intent.getStatus());
        };
    }

    /** An intent that could still succeed is cancelled before its order ends. If the buyer came first, paid wins. */
    private Result abandon(Order order, Result ending) {
        String intentId = requireNonNull(ending.payment().reference());
        try {
            if (ending.state() == State.EXPIRED) {
                stripe.expire(intentId);
            } else {
                stripe.cancel(intentId);
            }
            return ending;
        } catch (StripeFailure failure) {
            if (!failure.hasCode("payment_intent_unexpected_state")) {
                throw failure;
            }
            PaymentIntent now = stripe.read(intentId);
            return switch (now.getStatus()) {
                case "canceled" -> ending;
                case "succeeded", "processing" -> outcome(order, now, false, false);
                default -> throw failure;
            };
        }
    }

    private static @Nullable String challengeUrl(PaymentIntent intent) {
        return Optional.ofNullable(intent.getNextAction())
                .map(PaymentIntent.NextAction::getRedirectToUrl)
                .map(PaymentIntent.NextAction.RedirectToUrl::getUrl)
                .orElse(null);
    }

    private static boolean isHosted(Order order) {
        return order.purchase().charge().method() == null;
    }

    /** The intent has lost its card, so it cannot be tried again even if the card was not at fault. */
    private static Result afterFailedPayment(PaymentIntent intent, boolean repeat) {
        StripeError error = requireNonNullElse(intent.getLastPaymentError(), new StripeError());
        if (StripeFailure.isAboutTheAccount(error)) {
            String cause =
                    "Stripe failed the payment " + intent.getId() + " because of the shop's account (" + error.getCode()
                            + "), and took no money. Mend the account, cancel this order and ask the buyer to order again.";
            return result(State.FAILED, intent.getId(), cause, repeat);
        }
        return result(State.DECLINED, intent.getId(), DeclineReasons.of(error), repeat);
    }
}
