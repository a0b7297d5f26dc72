package dev.orderflow.cli.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.cli.chaos.AcceptedOrder.Confirmed;
import dev.orderflow.cli.chaos.Catalog.Article;
import dev.orderflow.cli.chaos.Gateway.Money;
import dev.orderflow.cli.chaos.Purchase.FollowUp;
import dev.orderflow.cli.chaos.Purchase.Line;
import dev.orderflow.cli.chaos.Violation.Finding;
import dev.orderflow.cli.chaos.Visit.Effect;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.Mail;
import dev.orderflow.rig.ShopClient.Audit;
import dev.orderflow.rig.ShopClient.Product;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test plants one kind of damage in books that balance. An order is 2 lamps at 10.00 USD, of 5 in stock. */
class FinalStateCheckTest {
    private static final Article LAMP = new Article("lamp", new BigDecimal("10.00"), "USD", 5, true);

    private final List<AcceptedOrder> record = new ArrayList<>();
    private final Map<String, String> statuses = new HashMap<>();
    private final Map<String, Money> ledger = new HashMap<>();
    private final Map<String, List<Mail>> mails = new HashMap<>();
    private final List<String> deadLetters = new ArrayList<>();
    private final Map<String, Long> ownLedger = new HashMap<>();
    private Map<String, Long> balance = Map.of();
    private Product lamp = lamp(1, 0, 4);
    private Audit audit = new Audit(true, true, List.of());
    private Audit providerAudit = audit;

    @BeforeEach
    void balancedBooks() {
        order("a", "paid", Cart.GOOD_CARD, FollowUp.NONE, Confirmed.NOTHING, "receipt");
        order("b", "shipped", Cart.GOOD_CARD, FollowUp.SHIP, Confirmed.SHIPPED, "receipt", "shipped");
        order(
                "c",
                "cancelled",
                Cart.GOOD_CARD,
                FollowUp.CANCEL,
                Confirmed.CANCELLED,
                "receipt",
                "cancelled",
                "refunded");
        order("d", "declined", Cart.DECLINED_CARD, FollowUp.NONE, Confirmed.NOTHING, "declined");
        order("e", "out-of-stock", Cart.GOOD_CARD, FollowUp.NONE, Confirmed.NOTHING, "out-of-stock");
        ledger("a", "captured 20.00 USD");
        ledger("b", "captured 20.00 USD");
        ledger("c", "refunded 20.00 USD");
        ledger("d", "declined 20.00 USD");
    }

    @Test
    void passesBooksThatBalance() {
        assertThat(violation()).isEmpty();
    }

    @Test
    void countsARepeatedMailWithoutFailing() {
        mail("a", "receipt", "receipt");

        assertThat(violation()).isEmpty();
        assertThat(state().repeatedMails()).isEqualTo(1);
    }

    @Test
    void catchesALostOrder() {
        statuses.remove("e");

        assertThat(violation()).containsExactly(Violation.LOST);
    }

    @Test
    void catchesTwoPurchasesUnderOneId() {
        order("e", "out-of-stock", Cart.GOOD_CARD, FollowUp.NONE, Confirmed.NOTHING, "out-of-stock");

        assertThat(violation()).containsExactly(Violation.LOST);
    }

    @Test
    void catchesAnOrderPlacedTwice() {
        statuses.put("twin", "declined");

        assertThat(violation()).containsExactly(Violation.DOUBLED);
    }

    @ParameterizedTest
    @CsvSource({
        "e, pending, UNFINISHED",
        "e, reserved, UNFINISHED",
        "a, shipped, WRONG_OUTCOME",
        "a, cancelled, WRONG_OUTCOME",
        "b, paid, WRONG_OUTCOME",
        "c, paid, WRONG_OUTCOME",
        "d, paid, WRONG_OUTCOME",
        "e, declined, WRONG_OUTCOME",
        "e, awaiting-payment, UNFINISHED",
        "a, expired, WRONG_OUTCOME",
        "d, expired, WRONG_OUTCOME"
    })
    void catchesAStatusThatCannotBeRight(String id, String status, Violation expected) {
        statuses.put(id, status);

        assertThat(violation()).contains(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "a, captured 40.00 USD, CHARGED_TWICE",
        "c, refunded 40.00 USD, CHARGED_TWICE",
        "a, voided 20.00 USD, WRONG_MONEY",
        "a, refunded 20.00 USD, WRONG_MONEY",
        "a, captured 19.99 USD, WRONG_MONEY",
        "a, captured 2000 JPY, WRONG_MONEY",
        "c, captured 20.00 USD, WRONG_MONEY",
        "e, captured 20.00 USD, WRONG_MONEY",
        "e, refunded 20.00 USD, WRONG_MONEY",
        "nobody, captured 20.00 USD, WRONG_MONEY"
    })
    void catchesALedgerThatDisagrees(String id, String line, Violation expected) {
        ledger(id, line);

        assertThat(violation()).contains(expected);
    }

    @Test
    void catchesASecondChargeThatOnlyTheBalanceShows() {
        balance = Map.of("USD", 4_000L);
        assertThat(violation()).isEmpty();

        balance = Map.of("USD", 6_000L);
        assertThat(violation()).containsExactly(Violation.CHARGED_TWICE);
    }

    @Test
    void catchesOversellingThatTheShopsOwnCountsAgreeWith() {
        order("f", "paid", Cart.GOOD_CARD, FollowUp.NONE, Confirmed.NOTHING, "receipt");
        ledger("f", "captured 20.00 USD");
        lamp = lamp(-1, 0, 6);

        assertThat(violation()).containsExactly(Violation.OVERSOLD);
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 4", "0, 0, 4", "3, 0, 4", "1, 0, 6"})
    void catchesLeakedStock(long stock, long reserved, long sold) {
        lamp = lamp(stock, reserved, sold);

        assertThat(violation()).containsExactly(Violation.LEAKED);
    }

    @Test
    void catchesAMissingMail() {
        mail("c", "receipt", "cancelled");

        assertThat(violation()).containsExactly(Violation.MAIL_MISSING);
    }

    @Test
    void catchesAReceiptForAnOrderThatWasNotPaid() {
        mail("d", "declined", "receipt");

        assertThat(violation()).containsExactly(Violation.MAIL_WRONG);
    }

    @Test
    void catchesAMailToAnotherBuyer() {
        mails.put("a", List.of(new Mail("<a.receipt@example.com>", "other@example.com", Path.of("a.eml"))));

        assertThat(violation()).containsExactly(Violation.MAIL_WRONG);
    }

    @Test
    void needsTheShopsOwnChecksToPassToo() {
        deadLetters.add("a letter");
        audit = new Audit(false, true, List.of("a problem"));

        assertThat(violation()).containsExactly(Violation.DEAD_LETTER, Violation.AUDIT);
    }

    @Test
    void failsAShopThatNeverSettles() {
        audit = new Audit(true, false, List.of());

        assertThat(violation()).containsExactly(Violation.AUDIT);
    }

    @ParameterizedTest
    @CsvSource({
        "PAID, paid",
        "PAID_IF_IN_TIME, paid",
        "PAID_IF_IN_TIME, expired",
        "DECLINED, declined",
        "DECLINED_IF_IN_TIME, declined",
        "DECLINED_IF_IN_TIME, expired",
        "NONE, expired",
        ", expired",
        ", out-of-stock"
    })
    void passesAnEndingThatFollowsFromWhatTheBuyerDid(@Nullable Effect effect, String status) {
        buyer(effect, status);

        assertThat(violation()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "PAID, expired, PAID_BUT_EXPIRED",
        "PAID, declined, WRONG_OUTCOME",
        "PAID_IF_IN_TIME, declined, WRONG_OUTCOME",
        "DECLINED, expired, WRONG_OUTCOME",
        "DECLINED, paid, WRONG_OUTCOME",
        "DECLINED_IF_IN_TIME, paid, WRONG_OUTCOME",
        "NONE, paid, WRONG_OUTCOME",
        "NONE, declined, WRONG_OUTCOME",
        "NONE, out-of-stock, WRONG_OUTCOME",
        "NONE, cancelled, WRONG_OUTCOME",
        "REFUSED_EARLY, expired, WRONG_OUTCOME",
        ", paid, WRONG_OUTCOME"
    })
    void catchesAnEndingThatDoesNotFollowFromWhatTheBuyerDid(
            @Nullable Effect effect, String status, Violation expected) {
        buyer(effect, status);

        assertThat(violation()).containsExactly(expected);
    }

    @Test
    void catchesMoneyKeptForAnExpiredOrder() {
        buyer(Effect.PAID_IF_IN_TIME, "expired");
        ledger("f", "captured 10.00 USD");

        assertThat(violation()).containsExactly(Violation.WRONG_MONEY);
    }

    @Test
    void catchesStockStillHeldForAnExpiredOrder() {
        buyer(Effect.NONE, "expired");
        lamp = lamp(1, 1, 4);

        assertThat(violation()).containsExactly(Violation.LEAKED);
    }

    @Test
    void catchesAnExpiredOrderWithAReceiptInPlaceOfItsMail() {
        buyer(Effect.NONE, "expired");
        mail("f", "receipt");

        assertThat(violation()).containsExactly(Violation.MAIL_WRONG, Violation.MAIL_MISSING);
    }

    @Test
    void catchesAnExpiredMailForAPaidOrder() {
        buyer(Effect.PAID, "paid");
        mail("f", "receipt", "expired");

        assertThat(violation()).containsExactly(Violation.MAIL_WRONG);
    }

    @Test
    void needsTheProvidersRecordsToAgree() {
        providerAudit = new Audit(false, true, List.of("a charge with no order"));

        assertThat(violation()).containsExactly(Violation.PROVIDER_AUDIT);
    }

    @Test
    void catchesAShopsLedgerThatIsACentOff() {
        ownLedger.put("a", 1_999L);

        assertThat(violation()).containsExactly(Violation.WRONG_LEDGER);
    }

    @Test
    void needsARefundsMoneyUnitAndMailExactlyOnce() {
        record.set(0, record.get(0).with(null, List.of(new AcceptedOrder.Refunded("r", 1_000, LAMP, true))));
        assertThat(violation()).containsExactly(Violation.WRONG_MONEY, Violation.MAIL_MISSING, Violation.LEAKED);

        ledger("a", "captured 20.00 USD r:1000");
        mail("a", "receipt", "refund.r");
        lamp = lamp(2, 0, 3);
        assertThat(violation()).isEmpty();

        ledger("a", "captured 20.00 USD r:1000 again:1000");
        lamp = lamp(3, 0, 2);
        assertThat(violation()).containsExactly(Violation.WRONG_MONEY, Violation.LEAKED);
    }

    /** Adds the order f, for the last lamp, with the money, stock and mail that suit its status. */
    private void buyer(@Nullable Effect effect, String status) {
        var visit = new Visit(Visit.Flow.HOSTED, Visit.Act.PAY, Duration.ZERO, Duration.ZERO, false, false);
        var purchase = new Purchase(7, List.of(new Line(LAMP, 1)), null, visit, FollowUp.NONE, Duration.ZERO, false);
        record.add(new AcceptedOrder("f", purchase, Confirmed.NOTHING, effect));
        statuses.put("f", status);
        mail("f", status);
        if (status.equals("paid")) {
            mail("f", "receipt");
            ledger("f", "captured 10.00 USD");
            lamp = lamp(0, 0, 5);
        }
    }

    private void order(String id, String status, String card, FollowUp followUp, Confirmed confirmed, String... kinds) {
        record.add(new AcceptedOrder(
                id,
                new Purchase(7, List.of(new Line(LAMP, 2)), card, null, followUp, Duration.ZERO, false),
                confirmed,
                null));
        statuses.put(id, status);
        mail(id, kinds);
    }

    private void ledger(String id, String line) {
        ledger.put(id, Sandbox.parse(line));
        ownLedger.put(id, ledger.get(id).kept());
    }

    private void mail(String id, String... kinds) {
        mails.put(
                id,
                Stream.of(kinds)
                        .map(kind -> new Mail(
                                "<" + id + "." + kind + "@example.com>", "buyer-7@example.com", Path.of(id + ".eml")))
                        .toList());
    }

    private static Product lamp(long stock, long reserved, long sold) {
        return new Product("lamp", "Lamp", "10.00", "USD", stock, reserved, stock - reserved, sold);
    }

    private FinalState state() {
        return new FinalState(
                statuses, Map.of(LAMP, lamp), ledger, balance, ownLedger, mails, deadLetters, audit, providerAudit);
    }

    private List<Violation> violation() {
        return FinalStateCheck.findings(record, state()).stream()
                .map(Finding::violation)
                .toList();
    }
}
