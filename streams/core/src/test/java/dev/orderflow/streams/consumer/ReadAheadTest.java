package dev.orderflow.streams.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReadAheadTest {
    private static final long MILLISECOND = 1_000_000;

    private final ReadAhead readAhead = new ReadAhead();

    @Test
    void readsAsMuchAheadAsAQuickHandlerFinishesInATenthOfASecond() {
        finishOneEachMillisecond(1_000);

        assertThat(readAhead.entries(1_000 * MILLISECOND)).isEqualTo(100);
    }

    @Test
    void readsNothingAheadOnceAQuickHandlerHangs() {
        finishOneEachMillisecond(1_000);

        assertThat(readAhead.entries(1_200 * MILLISECOND)).isZero();
    }

    @Test
    void readsNothingAheadWhenManySlowEntriesFinishTogether() {
        for (int n = 0; n < 500; n++) {
            readAhead.noteFinished(0, 5_000 * MILLISECOND);
        }

        assertThat(readAhead.entries(5_000 * MILLISECOND)).isZero();
    }

    private void finishOneEachMillisecond(int entries) {
        for (int n = 0; n < entries; n++) {
            readAhead.noteFinished((n - 1) * MILLISECOND, n * MILLISECOND);
        }
    }
}
