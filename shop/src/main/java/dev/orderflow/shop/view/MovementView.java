package dev.orderflow.shop.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.orderflow.shop.domain.Movement;
import dev.orderflow.shop.domain.SplitMovement;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row of the ledger as the API shows it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record MovementView(
        String at,
        String orderId,
        String kind,
        String amount,
        String currency,
        @Nullable String reference,
        String items,
        String adjustments,
        String taxAdded,
        String tax,
        List<OrderView.Tax> taxes) {

    public static MovementView of(String orderId, SplitMovement split) {
        Movement movement = split.movement();
        return new MovementView(
                movement.at().truncatedTo(ChronoUnit.MILLIS).toString(),
                orderId,
                movement.kind().label(),
                movement.amount().amount(),
                movement.amount().currency(),
                movement.reference(),
                split.items().amount(),
                split.adjustments().amount(),
                split.taxAdded().amount(),
                split.tax().amount(),
                split.taxes().stream()
                        .map(tax -> new OrderView.Tax(tax.label(), tax.amount().amount(), tax.included()))
                        .toList());
    }
}
