package dev.orderflow.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.shop.domain.OrderFact;
import dev.orderflow.shop.domain.OrderTransition;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class MessageTest {
    private static final Instant BEFORE_RESTORE = Instant.parse("2026-09-21T14:00:00Z");
    private static final Instant AFTER_RESTORE = BEFORE_RESTORE.plusSeconds(600);

    @Test
    void aStepThatIsTakenAgainAfterARestoreKeepsItsId() {
        OrderFact paid = OrderFact.of(OrderTransition.PAID);

        assertThat(Message.id("order", paid, AFTER_RESTORE)).isEqualTo(Message.id("order", paid, BEFORE_RESTORE));
    }

    @Test
    void aCorrectionAfterARestoreDoesNotGetTheIdOfOneThatWasLost() {
        var first = new OrderFact(OrderTransition.CORRECTED, "c1");

        assertThat(Message.id("order", first, AFTER_RESTORE))
                .isNotEqualTo(Message.id("order", first, BEFORE_RESTORE))
                .doesNotContain(".");
    }
}
