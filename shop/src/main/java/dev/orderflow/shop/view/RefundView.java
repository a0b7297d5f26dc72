package dev.orderflow.shop.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.orderflow.shop.domain.Line;
import dev.orderflow.shop.domain.Refund;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A refund as the API shows it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RefundView(
        String id,
        String amount,
        List<Line> items,
        boolean restock,
        String status,
        @Nullable String reason,
        @Nullable String failure) {

    public static RefundView of(Refund refund) {
        return new RefundView(
                refund.id(),
                refund.amount().amount(),
                refund.lines(),
                refund.restock(),
                refund.status().name().toLowerCase(Locale.ROOT),
                refund.reason(),
                refund.failure());
    }
}
