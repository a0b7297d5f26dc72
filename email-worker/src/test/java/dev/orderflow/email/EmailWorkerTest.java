package dev.orderflow.email;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.email.smtp.MailServers;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Mail;
import dev.orderflow.rig.Mailbox;
import dev.orderflow.shop.domain.Charge;
import dev.orderflow.shop.domain.Correction;
import dev.orderflow.shop.domain.Money;
import dev.orderflow.shop.domain.OrderEvent;
import dev.orderflow.shop.domain.OrderEvent.OrderPaid;
import dev.orderflow.shop.domain.OrderFact;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.shop.domain.Payment;
import dev.orderflow.shop.domain.Shipment;
import dev.orderflow.shop.orderstore.Amendments;
import dev.orderflow.shop.orderstore.LostEvents;
import dev.orderflow.shop.service.Worker;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.store.Streams;
import dev.orderflow.shop.workbench.CrashPoint;
import dev.orderflow.shop.workbench.Replica;
import dev.orderflow.shop.workbench.Workbench;
import dev.orderflow.streams.redis.EventLoop;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EmailWorkerTest {
    private static final Money TOTAL = Money.parse("19.99 USD");
    private static final Templates TEMPLATES = new Templates("Shop", Optional.empty());

    @AutoClose
    private final Mailbox mailbox;

    @AutoClose
    private final Workbench bench = new Workbench(Streams.EMAIL, this::newWorker);

    private volatile Runnable beforeSending = () -> {};
    private volatile Runnable whileWaiting = () -> {};

    EmailWorkerTest(@TempDir Path folder) {
        mailbox = new Mailbox(folder);
    }

    @ParameterizedTest
    @EnumSource
    void mailsOnceWhereverTheWorkerIsCutOff(CrashPoint point) {
        paid("first@example.com");
        bench.work();
        String id = paid("ada@example.com");

        bench.crash(point, id, OrderTransition.PAID);
        assertThat(mailbox.mailsAbout(id)).hasSize(point == CrashPoint.BEFORE_EFFECT ? 0 : 1);
        bench.work();

        assertThat(mailbox.mailsAbout(id)).hasSize(1);
        assertThat(bench.order(id).mails()).isEqualTo(Map.of("receipt", "sent"));
    }

    @Test
    void repeatsAMailUnderTheSameIdWhenTheWorkerDiesBeforeRecordingIt() {
        try (Replica replica = bench.start()) {
            cutOffAfterTheSend(replica);
        }
        bench.agePendingEntries();
        bench.work();

        assertThat(mailbox.mails())
                .hasSize(2)
                .extracting(Mail::messageId)
                .containsOnly(mailbox.mails().get(0).messageId());
    }

    @Test
    void doesNotSendAgainWhenRedisIsAwayJustAfterTheSend() {
        Replica replica = bench.start();
        String id = cutOffAfterTheSend(replica);
        replica.proxy().unblock();
        bench.awaitIdle();

        assertThat(mailbox.mails()).hasSize(1);
        assertThat(bench.order(id).mails()).containsEntry("receipt", "sent");
    }

    @Test
    void aRepeatedEventChangesNothing() {
        String id = paid("ada@example.com");
        bench.announce(id, OrderTransition.PAID);
        bench.work();
        bench.announce(id, OrderTransition.PAID);
        Replica replica = bench.start();
        eventually().until(() -> replica.count("orderflow.entries.deduplicated") == 1);

        assertThat(mailbox.mails()).extracting(Mail::messageId).containsExactly("<" + id + ".receipt@shop.example>");
    }

    @Test
    void aLateReceiptSaysThatTheOrderHasBeenCancelled() {
        String id = paid("ada@example.com");
        bench.cancel(id);
        bench.work();

        assertThat(mailbox.awaitMail(id, "receipt").text())
                .contains("since been cancelled")
                .doesNotContain("Thank you");
        assertThat(mailbox.awaitMail(id, "cancelled").text()).contains("19.99 USD is refunded in full");
    }

    @Test
    void aCancelDuringTheChargeDoesNotPromiseThatNothingWasTaken() {
        String id = bench.reserved("19.99 USD", "pm_card_visa");
        bench.cancel(id);
        bench.work();

        assertThat(mailbox.awaitMail(id, "cancelled").text()).contains("If you were charged");
    }

    @Test
    void recordsARefusedRecipientOnTheOrderAndGoesOn() {
        mailbox.refuse("gone@example.com");
        String refused = paid("gone@example.com");
        String other = paid("ada@example.com");
        bench.work();

        assertThat(bench.order(refused).mails().get("receipt")).startsWith("refused: 553");
        assertThat(mailbox.mails()).extracting(Mail::orderId).containsExactly(other);
        assertThat(bench.deadLetters()).isEmpty();
    }

    @Test
    void tellsOfNoStepThatTheOrderHasNotTaken() {
        String id = bench.reserved("19.99 USD", "pm_card_visa");
        bench.announce(id, OrderTransition.SHIPPED);
        bench.work();

        assertThat(mailbox.mails()).isEmpty();
        assertThat(bench.deadLetters()).hasSize(1);
    }

    @Test
    void aCorrectionSendsItsMailOnceUnderItsOwnIdAndOnlyIfAsked() {
        String id = paid("ada@example.com");
        bench.work();
        correct(id, new Correction("c1", List.of("email"), null), "grce@example.com");
        correct(id, new Correction("c2", List.of("email"), OrderTransition.PAID), "grace@example.com");
        bench.work();
        var again = new OrderFact(OrderTransition.CORRECTED, "c2");
        EventLoop.await(new LostEvents(bench.store()).resend(bench.order(id), again, Streams.ORDER_CHANGES));
        bench.work();

        assertThat(mailbox.mails())
                .extracting(mail -> mail.messageId() + mail.recipient())
                .containsExactlyInAnyOrder(
                        "<" + id + ".receipt@shop.example>ada@example.com",
                        "<" + id + ".receipt.c2@shop.example>grace@example.com");
        assertThat(bench.order(id).mails()).isEqualTo(Map.of("receipt", "sent", "receipt.c2", "sent"));
        assertThat(bench.deadLetters()).isEmpty();
    }

    @Test
    void aMailThatHasWaitedForItsTurnGoesToTheAddressAsItIsThen() {
        String id = paid("grce@example.com");
        whileWaiting = () -> {
            correct(id, new Correction("c1", List.of("email"), null), "grace@example.com");
            Wait.pause(SendMail.FRESH_FOR);
        };

        bench.work();

        assertThat(mailbox.mails()).extracting(Mail::recipient).containsExactly("grace@example.com");
    }

    @Test
    void mailsACorrectedTrackingNumberOnceThoughTheWorkerIsCutOff() {
        String id = paid("ada@example.com");
        bench.take(new OrderEvent.OrderShipped(id, new Shipment("Post", "RR1")));
        bench.work();
        var values = new Correction.Values(null, null, new Shipment("Post", "RR2"));
        EventLoop.await(new Amendments(bench.store())
                .correct(bench.order(id), new Correction("c1", values.fields(), OrderTransition.SHIPPED), values));

        bench.crash(CrashPoint.AFTER_EFFECT, id, OrderTransition.CORRECTED);
        bench.work();

        assertThat(mailbox.mails())
                .hasSize(3)
                .filteredOn(mail -> mail.text().contains("Tracking number: RR2"))
                .extracting(Mail::messageId)
                .containsExactly("<" + id + ".shipped.c1@shop.example>");
    }

    private void correct(String id, Correction correction, String email) {
        var values = new Correction.Values(email, null, null);
        assertThat(EventLoop.await(new Amendments(bench.store()).correct(bench.order(id), correction, values)))
                .isTrue();
    }

    private String cutOffAfterTheSend(Replica replica) {
        beforeSending = replica.proxy()::block;
        String id = paid("ada@example.com");
        mailbox.awaitMail(id, "receipt");
        beforeSending = () -> {};
        assertThat(bench.order(id).mails()).isEmpty();
        return id;
    }

    private String paid(String email) {
        String id = bench.reserved(email, new Charge(TOTAL, "pm_card_visa", null));
        bench.take(new OrderPaid(id, TOTAL, new Payment("sandbox", null)));
        return id;
    }

    private Worker newWorker(Store store) {
        var server = MailServers.at(mailbox.port(), "Shop", Map.of());
        return new EmailWorker(
                store,
                TEMPLATES,
                letter -> server.send(() -> {
                    whileWaiting.run();
                    var written = letter.get();
                    beforeSending.run();
                    return written;
                }));
    }
}
