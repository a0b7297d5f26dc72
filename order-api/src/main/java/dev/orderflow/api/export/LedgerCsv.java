package dev.orderflow.api.export;

import dev.orderflow.shop.orderstore.LedgerScan;
import dev.orderflow.shop.view.MovementView;
import io.vertx.core.json.Json;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;

/** One row for each movement of money. */
final class LedgerCsv extends CsvFormat<LedgerScan.Row> {

    LedgerCsv() {
        super(
                "ledger.csv",
                List.of(
                        "at",
                        "orderId",
                        "kind",
                        "amount",
                        "currency",
                        "reference",
                        "items",
                        "adjustments",
                        "taxAdded",
                        "tax",
                        "taxes"));
    }

    @Override
    public void writeLine(LedgerScan.Row found, Appendable out) throws IOException {
        if (found instanceof LedgerScan.Whole whole) {
            MovementView row = MovementView.of(whole.orderId(), whole.split());
            CSVFormat.RFC4180.printRecord(
                    out,
                    row.at(),
                    row.orderId(),
                    row.kind(),
                    row.amount(),
                    row.currency(),
                    text(row.reference()),
                    row.items(),
                    row.adjustments(),
                    row.taxAdded(),
                    row.tax(),
                    row.taxes().isEmpty() ? null : text(Json.encode(row.taxes())));
        } else if (found instanceof LedgerScan.Damaged order) {
            String at = order.at().truncatedTo(ChronoUnit.MILLIS).toString();
            writeCells(Map.of("at", at, "orderId", order.orderId(), "kind", DAMAGED, "reference", order.detail()), out);
        }
    }
}
