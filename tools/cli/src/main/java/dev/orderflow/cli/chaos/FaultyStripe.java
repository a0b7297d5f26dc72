package dev.orderflow.cli.chaos;

import static java.util.stream.Collectors.toMap;

import dev.orderflow.cli.chaos.Requests.Sender;
import dev.orderflow.cli.chaos.Visit.Act;
import dev.orderflow.cli.chaos.Visit.Effect;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.RedisTopology;
import dev.orderflow.rig.stripe.Buyer;
import dev.orderflow.rig.stripe.EventFault;
import dev.orderflow.rig.stripe.Fault;
import dev.orderflow.rig.stripe.LedgerLine;
import dev.orderflow.rig.stripe.StripeStandIn;
import java.net.URI;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The Stripe stand-in, with faults in a share of the calls and of the events. */
final class FaultyStripe implements Gateway {
    private static final double FAULTY_SHARE = 0.05;
    private static final double FAULTY_SHARE_OF_EVENTS = 0.3;

    /** The events that docs/going-live.md tells a shop to subscribe to, less those of disputes, which a run has none of. */
    private static final String SUBSCRIBED = "payment_intent.succeeded payment_intent.payment_failed"
            + " payment_intent.canceled payment_intent.processing checkout.session.completed checkout.session.expired"
            + " checkout.session.async_payment_succeeded checkout.session.async_payment_failed"
            + " refund.created refund.updated refund.failed";

    private final StripeStandIn stripe = StripeStandIn.start();

    FaultyStripe(long seed) {
        stripe.faults().atRandom(seed, FAULTY_SHARE, Fault.passing());
        stripe.webhooks().atRandom(seed, FAULTY_SHARE_OF_EVENTS, EnumSet.allOf(EventFault.class));
    }

    @Override
    public Map<String, String> settings() {
        var settings = new HashMap<>(stripe.workerSettings());
        settings.put("ORDERFLOW_STRIPE_WEBHOOK_SECRET", stripe.webhooks().secret());
        // Lost events must be made good without the list of events, which a long run would otherwise read as well.
        settings.put("ORDERFLOW_STRIPE_POLL_EVERY", "24h");
        return settings;
    }

    @Override
    public void sendEventsTo(URI api) {
        stripe.webhooks().sendTo(api + "/webhooks/stripe", SUBSCRIBED.split(" "));
    }

    @Override
    public List<Act> acts() {
        return Stream.concat(Stream.of(Act.PAY), Stream.of(Act.values())).toList();
    }

    @Override
    public Effect visit(Page page, Visit visit, Requests requests) {
        Buyer buyer = stripe.buyer();
        String url = page.url();
        boolean hosted = visit.flow() == Visit.Flow.HOSTED;
        boolean taken = switch (visit.act()) {
            case WALK_AWAY -> true;
            case PAY, PAY_AT_DEADLINE -> hosted ? buyer.pay(url) : buyer.passChallenge(url);
            case FAIL -> hosted ? buyer.beDeclined(url) : buyer.failChallenge(url);
            case DELAYED_SETTLES, DELAYED_FAILS -> buyer.payLater(url);
        };
        if (!taken) {
            return page.isBeforeDeadline() ? Effect.REFUSED_EARLY : Effect.NONE;
        }
        return switch (visit.act()) {
            case WALK_AWAY -> Effect.NONE;
            case PAY, PAY_AT_DEADLINE -> Effect.PAID;
            // The hosted page stays open for another card.
            case FAIL -> hosted ? Effect.NONE : Effect.DECLINED_IF_IN_TIME;
            case DELAYED_SETTLES -> {
                requests.after(
                        visit.bankDelay(),
                        Sender.PAYMENT_PAGE,
                        () -> stripe.bank().settlePayment(url));
                yield Effect.PAID;
            }
            case DELAYED_FAILS -> {
                requests.after(
                        visit.bankDelay(),
                        Sender.PAYMENT_PAGE,
                        () -> stripe.bank().failPayment(url));
                yield Effect.DECLINED;
            }
        };
    }

    @Override
    public List<String> goodCards() {
        return List.of(Cart.GOOD_CARD);
    }

    @Override
    public Map<String, Money> ledger(RedisTopology redis) {
        return stripe.ledger().entrySet().stream().collect(toMap(Map.Entry::getKey, line -> money(line.getValue())));
    }

    @Override
    public Map<String, Long> balance(RedisTopology redis) {
        return Map.of();
    }

    @Override
    public long faultsInjected() {
        return stripe.faults().injected().values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    @Override
    public Map<EventFault, Long> eventFaults() {
        return stripe.webhooks().injected();
    }

    @Override
    public void close() {
        stripe.close();
    }

    private static Money money(LedgerLine line) {
        return new Money(line.charged(), line.refunded(), line.currency().toUpperCase(Locale.ROOT));
    }
}
