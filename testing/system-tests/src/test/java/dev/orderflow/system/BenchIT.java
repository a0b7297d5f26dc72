package dev.orderflow.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** That {@code ./orderflow bench} counts right. How fast anything is, is not for a test to say. */
class BenchIT {
    private static final Duration LIMIT = Duration.ofMinutes(5);

    @Test
    void followsAFixedRateToTheAudit() {
        try (Launch bench = bench("--rate 100 --seconds 1 --rounds 2 --warm-up 0 --stored 800")) {
            assertThat(bench.awaitExit(LIMIT)).as(bench::output).isZero();

            long accepted = figure(bench, "accepted in all rounds");
            assertThat(accepted + figure(bench, "refused with 503") + figure(bench, "due, but never sent"))
                    .isEqualTo(200);
            assertThat(figure(bench, "balance after")).isBetween(accepted + 1, accepted + 800);
            assertThat(figure(bench, "bytes once finished")).isBetween(300L, 2_000L);
            assertThat(bench.output()).containsPattern("Time to paid.*\n +p50 +\\d");
        }
    }

    @Test
    void refusesToRaceThePeerAtWhatItCannotDo() {
        try (Launch bench = bench("backlog --peer")) {
            assertThat(bench.awaitExit(LIMIT)).isOne();
            assertThat(bench.output()).contains("only checkout, smtp and hot-sku");
        }
    }

    private static Launch bench(String options) {
        return Launch.of(BenchIT.class, Map.of(), ("bench " + options).split(" "));
    }

    private static long figure(Launch bench, String label) {
        return Long.parseLong(bench.printed(label + " +([\\d,]+)").replace(",", ""));
    }
}
