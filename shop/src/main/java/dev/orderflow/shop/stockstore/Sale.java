package dev.orderflow.shop.stockstore;

import dev.orderflow.shop.domain.Line;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.Refund;
import dev.orderflow.shop.domain.Status;
import java.util.List;

/** The lines of a paid order that are still sold, and those of them that wait to be packed. Both only ever shrink. */
record Sale(List<Line> sold, List<Line> toPack) {
    static final Sale NOTHING = new Sale(List.of(), List.of());

    /** What an order that has been paid now calls for. */
    static Sale of(Order order) {
        if (order.status() == Status.CANCELLED) {
            return new Sale(order.refundedLines(refund -> !refund.restock()), List.of());
        }
        return new Sale(
                Line.less(order.purchase().lines(), order.refundedLines(Refund::restock)),
                order.status() == Status.SHIPPED ? List.of() : order.linesToPack());
    }

    /** Reads what sales.lua stores after the word "sold". */
    static Sale parse(String detail, List<Line> ordered) {
        if (detail.isEmpty() || detail.equals("gone")) {
            return new Sale(ordered, detail.isEmpty() ? ordered : List.of());
        }
        int bar = detail.indexOf('|');
        if (bar < 0) {
            throw new IllegalArgumentException("a sale must have two lists of lines");
        }
        return new Sale(Line.parse(detail.substring(0, bar)), Line.parse(detail.substring(bar + 1)));
    }

    boolean isWithin(Sale other) {
        return Line.less(sold, other.sold).isEmpty()
                && Line.less(toPack, other.toPack).isEmpty();
    }

    /** As move-stock.lua reads it. */
    String format() {
        return Line.format(sold) + "|" + Line.format(toPack);
    }

    /** The hold that sales.lua stores for this sale. */
    String stored(List<Line> ordered) {
        if (sold.isEmpty()) {
            return "released";
        }
        if (toPack.equals(ordered)) {
            return "sold";
        }
        return sold.equals(ordered) && toPack.isEmpty() ? "sold gone" : "sold " + format();
    }
}
