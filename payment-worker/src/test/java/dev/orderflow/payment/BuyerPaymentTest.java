package dev.orderflow.payment;

import static dev.orderflow.payment.GatewayContract.CENTS;
import static dev.orderflow.payment.GatewayContract.TOTAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderflow.payment.gateway.Gateway.Result;
import dev.orderflow.payment.gateway.Gateway.State;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.stripe.Call;
import dev.orderflow.rig.stripe.Fault;
import dev.orderflow.rig.stripe.Hold;
import dev.orderflow.shop.domain.Charge;
import dev.orderflow.shop.domain.Money;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.shop.domain.PaymentHint;
import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.orderstore.PaymentHints;
import dev.orderflow.streams.redis.EventLoop;
import io.vertx.core.Future;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Payments that wait for the buyer: a 3-D Secure challenge, and Stripe's hosted page. */
class BuyerPaymentTest extends StripeBench {
    enum Flow {
        CHALLENGE,
        CHECKOUT
    }

    @ParameterizedTest
    @EnumSource
    void anOrderWaitsWithNoBacklogAndIsPaidOnceHoweverManyHintsCome(Flow flow) {
        String id = awaiting(flow);
        hint(id);
        assertThat(bench.order(id).paymentStatus()).isEqualTo("awaiting-buyer");

        assertThat(pay(flow, id)).isTrue();
        hint(id);
        hint(id);

        assertThat(bench.entries(id, OrderTransition.PAID)).hasSize(1);
        assertThat(bench.order(id).payment().reference()).startsWith("pi_");
        assertThat(bench.order(id).window().actionUrl()).isNull();
        assertThat(stripe.ledger(id).kept()).isEqualTo(CENTS);
    }

    @ParameterizedTest
    @EnumSource
    void onceAnOrderHasExpiredItsBuyerCannotPay(Flow flow) {
        String id = awaiting(flow);

        assertThat(List.of(endWindow(id), endWindow(id)))
                .extracting(Result::state)
                .containsOnly(State.EXPIRED);

        assertThat(pay(flow, id)).isFalse();
        assertThat(stripe.ledger(id).kept()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aWorkerThatMeetsAPaymentWhichAnotherHasJustEndedCallsItExpiredToo(Flow flow) {
        String id = awaiting(flow);
        endWindow(id);

        assertThat(List.of(charge(id), EventLoop.await(gateway.check(bench.order(id), false))))
                .extracting(Result::state)
                .containsOnly(State.EXPIRED);
    }

    @ParameterizedTest
    @CsvSource({"CHALLENGE, CANCEL_INTENT", "CHECKOUT, EXPIRE_SESSION"})
    void paidWinsIfTheBuyerComesJustBeforeTheEnd(Flow flow, Call ending) throws InterruptedException {
        String id = awaiting(flow);
        Future<Result> result;
        try (Hold hold = stripe.hold(ending, Hold.Moment.BEFORE_EFFECT)) {
            result = gateway.check(bench.order(id), true);
            hold.awaitCall();
            assertThat(pay(flow, id)).isTrue();
        }

        assertThat(EventLoop.await(result).state()).isEqualTo(State.CAPTURED);
    }

    @ParameterizedTest
    @CsvSource({"CHALLENGE, CANCEL_INTENT", "CHECKOUT, EXPIRE_SESSION"})
    void anOrderDoesNotExpireWhileStripeCannotEndItsPayment(Flow flow, Call ending) {
        String id = awaiting(flow);
        stripe.faults().always(ending, Fault.UNAVAILABLE);

        assertThatThrownBy(() -> endWindow(id)).hasMessageContaining("Stripe");
    }

    @Test
    void aFailedChallengeDeclinesAndItsSecretCanNoLongerPay() {
        String id = awaiting(Flow.CHALLENGE);

        stripe.buyer().failChallenge(id);
        hint(id);

        assertThat(bench.order(id).status()).isEqualTo(Status.DECLINED);
        assertThat(bench.order(id).reason()).isEqualTo("The payment was not confirmed with your bank.");
        assertThat(stripe.buyer().confirmAgain(id, GatewayContract.GOOD_CARD)).isFalse();
    }

    @Test
    void aCardThatNeedsNoChallengeEndsAtOnce() {
        String good = reservedWithBuyer(GatewayContract.GOOD_CARD);
        String bad = reservedWithBuyer(GatewayContract.BAD_CARD);

        bench.work();

        assertThat(bench.order(good).status()).isEqualTo(Status.PAID);
        assertThat(bench.order(bad).reason()).isEqualTo("Your card was declined.");
        assertThat(Stream.of(good, bad)).noneMatch(id -> bench.order(id).took(OrderTransition.AWAITING_PAYMENT));
    }

    @Test
    void aCardThatIsDeclinedOnThePageLeavesTheBuyerToTryAnother() {
        String id = awaiting(Flow.CHECKOUT);

        stripe.buyer().beDeclined(id);
        hint(id);

        assertThat(bench.order(id).status()).isEqualTo(Status.AWAITING_PAYMENT);
        assertThat(stripe.buyer().pay(id)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"true, PAID", "false, DECLINED"})
    void aMethodThatSettlesLaterOutlastsTheWindowAndEndsEitherWay(boolean settles, Status ending) {
        String id = awaiting(Flow.CHECKOUT);
        stripe.buyer().payLater(id);
        hint(id);
        assertThat(endWindow(id).state()).isEqualTo(State.PENDING);
        assertThat(bench.order(id).paymentStatus()).isEqualTo("processing");

        assertThat(settles ? stripe.bank().settlePayment(id) : stripe.bank().failPayment(id))
                .isTrue();
        hint(id);

        assertThat(bench.order(id).status()).isEqualTo(ending);
    }

    @ParameterizedTest
    @CsvSource({"CHALLENGE, false", "CHALLENGE, true", "CHECKOUT, false", "CHECKOUT, true"})
    void aCancelOfAWaitingOrderKeepsNoMoney(Flow flow, boolean paidUnheard) {
        String id = awaiting(flow);
        if (paidUnheard) {
            pay(flow, id);
        }

        bench.cancel(id);
        bench.work();

        assertThat(pay(flow, id)).isFalse();
        assertThat(stripe.ledger(id).kept()).isZero();
        assertThat(bench.order(id).paymentStatus()).isEqualTo(paidUnheard ? "refunded" : "none");
    }

    @ParameterizedTest
    @EnumSource
    void aWorkerThatDiesBeforeItsCommitLeavesOnePaymentForTheBuyer(Flow flow) {
        String id = reservedWithBuyer(flow == Flow.CHALLENGE ? Cart.CHALLENGED_CARD : null);
        String first = charge(id).actionUrl();
        stripe.forgetKeys();

        bench.work();

        assertThat(bench.order(id).window().actionUrl()).isNotNull().isEqualTo(first);
    }

    @Test
    void aVoucherOutlastsTheWindowAndIsRefundedIfItIsPaidAfterACancel() {
        String id = awaiting(Flow.CHECKOUT);
        stripe.buyer().takeVoucher(id);
        assertThat(endWindow(id).state()).isEqualTo(State.PENDING);
        assertThat(cancel(id).state()).isEqualTo(State.PENDING);

        assertThat(stripe.buyer().passChallenge(id)).isTrue();
        bench.work();

        assertThat(bench.order(id).isRefundedInFull()).isTrue();
        assertThat(stripe.ledger(id).kept()).isZero();
    }

    @Test
    void anAddressThatStripeRefusesStillGetsAPage() {
        String id = bench.reserved("ada@gmail", new Charge(Money.parse(TOTAL), null, null, true));

        assertThat(charge(id).state()).isEqualTo(State.NEEDS_BUYER);
    }

    private String reservedWithBuyer(String method) {
        return bench.reserved("ada@example.com", new Charge(Money.parse(TOTAL), method, null, true));
    }

    private String awaiting(Flow flow) {
        String id = reservedWithBuyer(flow == Flow.CHALLENGE ? Cart.CHALLENGED_CARD : null);
        bench.work();
        assertThat(bench.order(id).status()).isEqualTo(Status.AWAITING_PAYMENT);
        return id;
    }

    private boolean pay(Flow flow, String id) {
        return flow == Flow.CHALLENGE
                ? stripe.buyer().passChallenge(id)
                : stripe.buyer().pay(id);
    }

    private void hint(String id) {
        EventLoop.await(new PaymentHints(bench.store()).add(new PaymentHint.BuyerActed(id)));
        bench.work();
    }

    private Result endWindow(String id) {
        return EventLoop.await(gateway.check(bench.order(id), true));
    }
}
