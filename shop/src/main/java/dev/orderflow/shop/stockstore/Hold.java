package dev.orderflow.shop.stockstore;

import static java.util.stream.Collectors.joining;

import dev.orderflow.shop.domain.Line;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderFact;
import dev.orderflow.shop.domain.OrderTransition;
import dev.orderflow.shop.store.AwaitedWork;
import dev.orderflow.shop.store.Streams;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the stock remembers of one order.
 *
 * @param detail the lines that are held, what is left of a {@link Sale}, or the first product that there was too little of
 */
public record Hold(State state, String detail) {
    public enum State {
        ABSENT,
        HELD,
        REFUSED,
        SOLD,
        RELEASED,
        UNREADABLE
    }

    /** Reads what move-stock.lua stores, or "" for nothing. */
    static Hold parse(String stored) {
        int space = stored.indexOf(' ');
        State state = switch (space < 0 ? stored : stored.substring(0, space)) {
            case "" -> State.ABSENT;
            case "held" -> State.HELD;
            case "refused" -> State.REFUSED;
            case "sold" -> State.SOLD;
            case "released" -> State.RELEASED;
            default -> State.UNREADABLE;
        };
        var hold = new Hold(state, space < 0 ? "" : stored.substring(space + 1));
        try {
            hold.sale(List.of());
            return hold;
        } catch (IllegalArgumentException damaged) {
            return new Hold(State.UNREADABLE, hold.detail);
        }
    }

    /** What the counts have as sold to the order with these lines. */
    Sale sale(List<Line> ordered) {
        return state == State.SOLD ? Sale.parse(detail, ordered) : Sale.NOTHING;
    }

    /** What is wrong with this as the order's hold, that no work under way could explain. */
    public Optional<String> faultFor(Order order) {
        if (!possibleStates(order).contains(state)) {
            return Optional.of(inWords(order));
        }
        if (state == State.SOLD) {
            List<Line> ordered = order.purchase().lines();
            Sale counted = sale(ordered);
            return Sale.of(order).isWithin(counted) && counted.isWithin(new Sale(ordered, ordered))
                    ? Optional.empty()
                    : Optional.of("the stock counts " + inWords(counted.sold()) + " as sold to it, and "
                            + inWords(counted.toPack()) + " to pack");
        }
        if (state != State.HELD) {
            return Optional.empty();
        }
        String lines = Line.format(Line.summed(order.purchase().lines()));
        return detail.equals(lines)
                ? Optional.empty()
                : Optional.of("the stock holds "
                        + detail.replaceAll("([^,:]+):(\\d+)", "$2 × $1").replace(",", ", ") + " for it, and it is for "
                        + inWords(order.purchase().lines()));
    }

    /** What move-stock.lua has stored once the worker has caught up with the order, or "" for nothing. */
    static String storedFor(Order order) {
        List<Line> ordered = Line.summed(order.purchase().lines());
        if (order.took(OrderTransition.PAID)) {
            return Sale.of(order).stored(ordered);
        }
        return switch (order.status().units()) {
            case NOT_YET_HELD -> "";
            case HELD -> "held " + Line.format(ordered);
            case REFUSED -> "refused " + ordered.get(0).sku();
            case SOLD, RELEASED -> "released";
        };
    }

    private String inWords(Order order) {
        String units = inWords(order.purchase().lines());
        return switch (state) {
            case ABSENT -> "the stock has no record of its " + units;
            case HELD -> "the stock still holds its " + units;
            case REFUSED -> "the stock says that there was too little for its " + units;
            case SOLD -> "the stock counts its " + units + " as sold";
            case RELEASED -> "the stock has put its " + units + " back on sale";
            case UNREADABLE -> "the stock's record of its " + units + " cannot be read";
        };
    }

    private static String inWords(List<Line> lines) {
        return lines.isEmpty()
                ? "nothing"
                : Line.summed(lines).stream()
                        .map(line -> line.quantity() + " × " + line.sku())
                        .collect(joining(", "));
    }

    /** What the inventory worker has still to do for the order. */
    public Optional<AwaitedWork> awaitedBy(Order order) {
        boolean held = state == State.HELD;
        boolean behind =
                held || (state == State.SOLD && !sale(order.purchase().lines()).isWithin(Sale.of(order)));
        return switch (order.status().units()) {
            case NOT_YET_HELD -> awaited(OrderFact.of(OrderTransition.PLACED), "reserved");
            case HELD, REFUSED -> Optional.empty();
            case SOLD ->
                behind ? awaited(lastChangeOfSale(order), held ? "sold" : "brought up to date") : Optional.empty();
            case RELEASED ->
                behind || state == State.ABSENT || state == State.UNREADABLE
                        ? order.statusFact().flatMap(fact -> awaited(fact, "released"))
                        : Optional.empty();
        };
    }

    /** The event of a shipment or of any refund makes the worker do all that the order calls for. */
    private static OrderFact lastChangeOfSale(Order order) {
        if (order.took(OrderTransition.SHIPPED)) {
            return OrderFact.of(OrderTransition.SHIPPED);
        }
        return order.refunds().isEmpty()
                ? OrderFact.of(OrderTransition.PAID)
                : order.refunds().get(order.refunds().size() - 1).requested();
    }

    private static Optional<AwaitedWork> awaited(OrderFact fact, String move) {
        return Optional.of(new AwaitedWork(Streams.INVENTORY, fact, "its stock to be " + move));
    }

    private static Set<State> statesOfSale(Order order) {
        return Sale.of(order).sold().isEmpty()
                ? EnumSet.of(State.HELD, State.SOLD, State.RELEASED)
                : EnumSet.of(State.HELD, State.SOLD);
    }

    /**
     * A worker moves stock before it commits, and learns of a transition only after it was committed. So a hold can be
     * one transition ahead of the order, or behind it.
     */
    private static Set<State> possibleStates(Order order) {
        return switch (order.status().units()) {
            case NOT_YET_HELD -> EnumSet.of(State.ABSENT, State.HELD, State.REFUSED);
            case HELD -> EnumSet.of(State.HELD);
            case SOLD -> statesOfSale(order);
            case REFUSED -> EnumSet.of(State.REFUSED);
            case RELEASED -> {
                if (order.took(OrderTransition.PAID)) {
                    yield statesOfSale(order);
                }
                yield order.took(OrderTransition.RESERVED)
                        ? EnumSet.of(State.HELD, State.RELEASED)
                        : EnumSet.of(State.ABSENT, State.HELD, State.REFUSED, State.RELEASED);
            }
        };
    }
}
