package dev.orderflow.api.orders;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.orderflow.api.http.Page;
import dev.orderflow.shop.view.OrderView;
import io.netty.buffer.ByteBufUtil;
import io.vertx.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of GET /orders while it is filled. It is full at {@code limit} orders, or sooner if they are very large. */
final class OrderPage {
    private static final int FULL_AT_BYTES = 1024 * 1024;

    /** @param damaged the orders of this page that cannot be read */
    record View(
            List<RawValue> items,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Damage> damaged,
            @Nullable String next) {}

    record Damage(String id, String detail) {}

    private final int limit;
    private final List<RawValue> items = new ArrayList<>();
    private final List<Damage> damaged = new ArrayList<>();
    private int bytes;
    private long lastPlacedAt;
    private @Nullable String next;

    OrderPage(int limit) {
        this.limit = limit;
    }

    /** Takes as many as fit, and answers whether it wants more. */
    boolean fill(List<OrderScan.Found> batch) {
        for (OrderScan.Found found : batch) {
            boolean full = items.size() + damaged.size() >= limit || bytes >= FULL_AT_BYTES;
            // Two masters can place orders in the same microsecond, and a cursor cannot point between those.
            if (full && found.placedAt() != lastPlacedAt) {
                endAt(lastPlacedAt);
                return false;
            }
            add(found);
        }
        return !batch.isEmpty();
    }

    /** The place in the index that a cursor stands for. */
    static long place(@Nullable String cursor, long start) {
        if (cursor != null && !cursor.matches("[1-8]\\d{15}")) {
            throw Page.badCursor();
        }
        return cursor == null ? start : Long.parseLong(cursor);
    }

    /** The next page begins past this place. */
    void endAt(long placedAt) {
        next = Long.toString(placedAt);
    }

    boolean hasEnded() {
        return next != null;
    }

    View view() {
        return new View(items, damaged, next);
    }

    private void add(OrderScan.Found found) {
        lastPlacedAt = found.placedAt();
        if (found instanceof OrderScan.Whole whole) {
            String json = Json.encode(OrderView.withoutActionUrl(whole.order()));
            bytes += ByteBufUtil.utf8Bytes(json);
            items.add(new RawValue(json));
        } else if (found instanceof OrderScan.Damaged order) {
            damaged.add(new Damage(order.id(), order.detail()));
        }
    }
}
