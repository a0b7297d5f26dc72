package dev.orderflow.payment.stripe;

import static java.util.Objects.requireNonNull;

import com.stripe.Stripe;
import com.stripe.StripeClient;
import com.stripe.exception.StripeException;
import com.stripe.model.Dispute;
import com.stripe.model.Event;
import com.stripe.model.PaymentIntent;
import com.stripe.model.Refund;
import com.stripe.model.StripeCollection;
import com.stripe.model.checkout.Session;
import com.stripe.net.RequestOptions;
import com.stripe.param.DisputeListParams;
import com.stripe.param.EventListParams;
import com.stripe.param.PaymentIntentCancelParams;
import com.stripe.param.PaymentIntentCancelParams.CancellationReason;
import com.stripe.param.PaymentIntentConfirmParams;
import com.stripe.param.PaymentIntentCreateParams;
import com.stripe.param.PaymentIntentListParams;
import com.stripe.param.PaymentIntentSearchParams;
import com.stripe.param.RefundCreateParams;
import com.stripe.param.RefundListParams;
import com.stripe.param.checkout.SessionCreateParams;
import com.stripe.param.checkout.SessionCreateParams.LineItem.PriceData;
import com.stripe.param.checkout.SessionRetrieveParams;
import com.stripe.service.PaymentIntentService;
import com.stripe.service.RefundService;
import com.stripe.service.V1Services;
import dev.orderflow.shop.domain.Charge;
import dev.orderflow.shop.domain.Money;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.Redirects;
import dev.orderflow.shop.paymentstore.StripeEvents;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The calls made to Stripe, each rate-limited, and each throwing {@link StripeFailure}.
 *
 * <p>No guarantee rests on idempotency keys alone: Stripe forgets them after a day, and replays a 500 until then.  Where
 * none is given, the SDK makes a new key for each call.
 */
final class StripeApi {
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;

    private static final long PAGE = 100;

    private interface Call<T> {
        T make() throws StripeException;
    }

    static {
        Stripe.enableTelemetry = false;
        // After a lost reply the JDK would send a POST again by itself, before a worker has looked what it did.
        System.setProperty("sun.net.http.retryPost", "false");
    }

    private final V1Services api;
    private final PaymentIntentService intents;
    private final RefundService refunds;
    private final RateLimiter rateLimiter;

    StripeApi(StripeAccount account) {
        StripeClient client = StripeClient.builder()
                .setApiKey(account.key())
                .setApiBase(account.url().toString().replaceFirst("/+$", ""))
                .setConnectTimeout(CONNECT_TIMEOUT_MILLIS)
                .setReadTimeout((int) account.timeout().toMillis())
                .setMaxNetworkRetries(0)
                .build();
        this.api = client.v1();
        this.intents = client.v1().paymentIntents();
        this.refunds = client.v1().refunds();
        this.rateLimiter = new RateLimiter(account.rate());
    }

    /**
     * Moves no money. The card is given here and never at {@link #confirm}: a decline takes it off the intent, so a
     * second confirm cannot turn a declined order into a charge.
     */
    PaymentIntent createIntent(Order order, Map<String, String> metadata, @Nullable String idempotencyKey) {
        Charge charge = order.purchase().charge();
        var params = PaymentIntentCreateParams.builder()
                .setAmount(minorUnits(charge.total()))
                .setCurrency(currency(charge.total()))
                .addPaymentMethodType("card")
                .setPaymentMethod(charge.method())
                .setCustomer(charge.customer())
                .setDescription("Order " + order.id())
                .putAllMetadata(metadata)
                .build();
        return call("create an intent", () -> intents.create(params, under(idempotencyKey)));
    }

    /**
     * The page shows one line for the total, as Checkout takes no negative line for a discount. A second try, which has
     * no key, leaves the buyer to type their address, as Stripe refuses some that a mail server takes.
     */
    Session createSession(Order order, Map<String, String> metadata, @Nullable String idempotencyKey) {
        Charge charge = order.purchase().charge();
        String name = "Order " + order.id();
        String returnUrl = requireNonNull(order.purchase().redirects()).returnUrl();
        var price = PriceData.builder()
                .setCurrency(currency(charge.total()))
                .setUnitAmount(minorUnits(charge.total()))
                .setProductData(PriceData.ProductData.builder().setName(name).build());
        var params = SessionCreateParams.builder()
                .setMode(SessionCreateParams.Mode.PAYMENT)
                .addLineItem(SessionCreateParams.LineItem.builder()
                        .setQuantity(1L)
                        .setPriceData(price.build())
                        .build())
                .setSuccessUrl(returnUrl)
                .setCancelUrl(returnUrl)
                .setClientReferenceId(order.id())
                .setCustomer(charge.customer())
                .setCustomerEmail(
                        charge.customer() == null && idempotencyKey != null
                                ? order.purchase().email()
                                : null)
                .putAllMetadata(metadata)
                .setPaymentIntentData(SessionCreateParams.PaymentIntentData.builder()
                        .setDescription(name)
                        .putAllMetadata(metadata)
                        .build())
                .build();
        return call("create a Checkout page", () -> api.checkout().sessions().create(params, under(idempotencyKey)));
    }

    /** With its intent, if the buyer has tried to pay. */
    Session readSession(String sessionId) {
        var params = SessionRetrieveParams.builder().addExpand("payment_intent").build();
        return call("read a Checkout page", () -> api.checkout().sessions().retrieve(sessionId, params));
    }

    Session expireSession(String sessionId) {
        return call("close a Checkout page", () -> api.checkout().sessions().expire(sessionId));
    }

    /** Without a URL to return to, the buyer is not there to pass 3-D Secure, and a demand for it is a decline. */
    PaymentIntent confirm(String intentId, @Nullable Redirects redirects) {
        var params = PaymentIntentConfirmParams.builder();
        if (redirects == null) {
            params.setErrorOnRequiresAction(true);
        } else {
            params.setReturnUrl(redirects.returnUrl());
        }
        return call("confirm an intent", () -> intents.confirm(intentId, params.build()));
    }

    /** An intent can take a minute to appear here. */
    List<PaymentIntent> intentsOf(String orderId) {
        var params = PaymentIntentSearchParams.builder()
                .setQuery("metadata['order_id']:'" + orderId + "'")
                .setLimit(PAGE)
                .build();
        return call("search for intents", () -> intents.search(params).getData());
    }

    /** A page, newest first, each with its charge. */
    StripeCollection<PaymentIntent> intents(@Nullable String after) {
        var params = PaymentIntentListParams.builder()
                .addExpand("data.latest_charge")
                .setStartingAfter(after)
                .setLimit(PAGE)
                .build();
        return call("list intents", () -> intents.list(params));
    }

    /** A page, newest first. */
    StripeCollection<Event> events(long sinceSecond, @Nullable String after) {
        var params = EventListParams.builder()
                .addAllType(StripeEvents.TYPES)
                .setCreated(
                        EventListParams.Created.builder().setGte(sinceSecond).build())
                .setStartingAfter(after)
                .setLimit(PAGE)
                .build();
        return call("list events", () -> api.events().list(params));
    }

    /** Newest first. */
    List<Dispute> disputesOf(String intentId) {
        var params = DisputeListParams.builder().setPaymentIntent(intentId).build();
        return call("list disputes", () -> api.disputes().list(params).getData());
    }

    PaymentIntent read(String intentId) {
        return call("read an intent", () -> intents.retrieve(intentId));
    }

    PaymentIntent cancel(String intentId) {
        return call("cancel an intent", () -> intents.cancel(intentId));
    }

    /** Cancels it because the buyer's time is up, which {@link #hasExpired} then tells to every worker. */
    PaymentIntent expire(String intentId) {
        var params = PaymentIntentCancelParams.builder()
                .setCancellationReason(CancellationReason.ABANDONED)
                .build();
        return call("cancel an intent", () -> intents.cancel(intentId, params));
    }

    static boolean hasExpired(PaymentIntent intent) {
        return CancellationReason.ABANDONED.getValue().equals(intent.getCancellationReason());
    }

    /** Refunds whatever is left of the charge. Stripe refuses when nothing is, so a repeat cannot pay out twice. */
    Refund refund(String orderId, String intentId) {
        var params = RefundCreateParams.builder()
                .setPaymentIntent(intentId)
                .putMetadata("order_id", orderId)
                .build();
        return call("create a refund", () -> refunds.create(params));
    }

    Refund refundPart(String intentId, Money amount, Map<String, String> metadata, String idempotencyKey) {
        var params = RefundCreateParams.builder()
                .setPaymentIntent(intentId)
                .setAmount(minorUnits(amount))
                .putAllMetadata(metadata)
                .build();
        return call("create a refund", () -> refunds.create(params, under(idempotencyKey)));
    }

    /** All of them, newest first. */
    List<Refund> refundsOf(String intentId) {
        List<Refund> all = new ArrayList<>();
        StripeCollection<Refund> page;
        do {
            var params = RefundListParams.builder()
                    .setPaymentIntent(intentId)
                    .setStartingAfter(
                            all.isEmpty() ? null : all.get(all.size() - 1).getId())
                    .setLimit(PAGE)
                    .build();
            page = call("list refunds", () -> refunds.list(params));
            all.addAll(page.getData());
        } while (page.getHasMore());
        return all;
    }

    /** The króna has no decimals, but Stripe still counts it in hundredths. */
    private static long minorUnits(Money amount) {
        return amount.currency().equals("ISK") ? amount.units() * 100 : amount.units();
    }

    static Money money(long minorUnits, String currency) {
        String code = currency.toUpperCase(Locale.ROOT);
        return new Money(code.equals("ISK") ? minorUnits / 100 : minorUnits, code);
    }

    private static String currency(Money amount) {
        return amount.currency().toLowerCase(Locale.ROOT);
    }

    private static RequestOptions under(@Nullable String idempotencyKey) {
        return RequestOptions.builder().setIdempotencyKey(idempotencyKey).build();
    }

    private <T> T call(String action, Call<T> call) {
        rateLimiter.awaitTurn();
        try {
            return call.make();
        } catch (StripeException | RuntimeException thrown) {
            StripeFailure failure = StripeFailure.of(action, thrown);
            if (failure.isRateLimit()) {
                rateLimiter.backOff();
            }
            throw failure;
        }
    }
}
