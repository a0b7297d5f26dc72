package dev.orderflow.cli.chaos;

import dev.orderflow.cli.chaos.Catalog.Article;
import dev.orderflow.rig.Cart;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What one customer buys, and what happens to the order that long after it is accepted. */
record Purchase(
        int number,
        List<Line> lines,
        @Nullable String card,
        @Nullable Visit visit,
        FollowUp followUp,
        Duration followUpDelay,
        boolean wantsRefunds) {
    private static final int CUSTOMERS = 1_000;

    record Line(Article article, int quantity) {}

    enum FollowUp {
        NONE,
        /** The same POST again, under the same Idempotency-Key. */
        REPEAT,
        CANCEL,
        SHIP
    }

    static Purchase random(int number, Catalog catalog, Gateway gateway, int plainPercent, RandomGenerator random) {
        var lines = new ArrayList<Line>();
        if (chance(5, random)) {
            lines.add(new Line(catalog.inYen(), random.nextInt(1, 4)));
        } else {
            for (int left = random.nextInt(1, 4); left > 0; left--) {
                lines.add(new Line(any(catalog.plenty(), random), random.nextInt(1, 4)));
            }
            if (chance(20, random)) {
                lines.add(new Line(any(catalog.scarce(), random), random.nextInt(1, 3)));
            }
        }
        if (plainPercent > 0 && chance(plainPercent, random)) {
            return new Purchase(number, List.copyOf(lines), Cart.GOOD_CARD, null, FollowUp.NONE, Duration.ZERO, false);
        }
        Visit visit = chance(30, random) ? Visit.random(gateway.acts(), random) : null;
        String card = chance(10, random) ? Cart.DECLINED_CARD : any(gateway.goodCards(), random);
        int roll = random.nextInt(100);
        FollowUp followUp =
                roll < 15 ? FollowUp.CANCEL : roll < 25 ? FollowUp.SHIP : roll < 30 ? FollowUp.REPEAT : FollowUp.NONE;
        // From 1 ms to 2 s, so that cancels meet orders at every stage.
        return new Purchase(
                number,
                List.copyOf(lines),
                visit == null ? card : visit.flow().card,
                visit,
                followUp,
                Duration.ofMillis(1L << random.nextInt(12)),
                number % 5 == 0);
    }

    String idempotencyKey() {
        return "chaos-" + number;
    }

    String email() {
        return "buyer-" + number + "@example.com";
    }

    Cart cart() {
        List<Cart.Line> items = lines.stream()
                .map(line -> new Cart.Line(line.article().sku(), line.quantity()))
                .toList();
        return new Cart("user-" + number % CUSTOMERS, email(), card, items, visit == null ? null : Visit.RETURN_URL);
    }

    /** In minor units: each price is written with its currency's own number of decimals. */
    long total() {
        return lines.stream()
                .mapToLong(line -> line.article()
                        .price()
                        .multiply(BigDecimal.valueOf(line.quantity()))
                        .unscaledValue()
                        .longValueExact())
                .sum();
    }

    String currency() {
        return lines.get(0).article().currency();
    }

    private static boolean chance(int percent, RandomGenerator random) {
        return random.nextInt(100) < percent;
    }

    private static <T> T any(List<T> choices, RandomGenerator random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
