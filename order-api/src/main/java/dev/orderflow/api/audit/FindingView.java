package dev.orderflow.api.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.orderflow.shop.store.Finding;
import org.jspecify.annotations.Nullable;

/** A finding as the API shows it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record FindingView(
        String problem,
        String remedy,
        @Nullable String orderId,
        @Nullable String sku,
        @Nullable String group) {
    static FindingView of(Finding finding) {
        return new FindingView(
                finding.problem(), finding.remedy().label(), finding.orderId(), finding.sku(), finding.group());
    }
}
