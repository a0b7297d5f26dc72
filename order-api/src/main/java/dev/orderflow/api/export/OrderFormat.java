package dev.orderflow.api.export;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.orderflow.api.orders.OrderScan;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.view.OrderView;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.Map;

/** How orders are written, one to a line. */
interface OrderFormat extends Format<OrderScan.Found> {

    void write(Order order, Appendable out) throws IOException;

    /** The line of an order that cannot be read. */
    void writeDamaged(String id, String detail, Appendable out) throws IOException;

    @Override
    default void writeLine(OrderScan.Found found, Appendable out) throws IOException {
        if (found instanceof OrderScan.Whole whole) {
            write(whole.order(), out);
        } else if (found instanceof OrderScan.Damaged damaged) {
            writeDamaged(damaged.id(), damaged.detail(), out);
        }
    }

    /** Each line is what GET /orders/{id} answers. */
    record Ndjson(ObjectMapper mapper) implements OrderFormat {
        @Override
        public String contentType() {
            return "application/x-ndjson";
        }

        @Override
        public String fileName() {
            return "orders.ndjson";
        }

        @Override
        public void begin(Appendable out) {}

        @Override
        public void write(Order order, Appendable out) throws IOException {
            out.append(mapper.writeValueAsString(OrderView.withoutActionUrl(order)))
                    .append('\n');
        }

        @Override
        public void writeDamaged(String id, String detail, Appendable out) throws IOException {
            out.append(JsonObject.of("id", id, "status", DAMAGED, "detail", detail)
                            .encode())
                    .append('\n');
        }

        @Override
        public void fail(String message, Appendable out) throws IOException {
            out.append(mapper.writeValueAsString(Map.of("error", message))).append('\n');
        }
    }
}
