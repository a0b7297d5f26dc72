package dev.orderflow.streams.entry;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RecordFieldsTest {
    record Part(String name, BigDecimal price) {}

    record Sample(
            String text,
            long count,
            boolean flag,
            BigDecimal price,
            Instant at,
            List<Part> parts,
            @Nullable String note) {}

    record Renamed(@JsonProperty("file_name") String file, Integer width) {}

    @Test
    void aComponentThatJacksonRenamesHasThatNameInTheEntry() {
        var renamed = new Renamed("a.png", 8);

        assertThat(RecordFields.write(renamed)).containsExactly("file_name", "a.png", "width", "8");
        assertThat(RecordFields.read(Map.of("file_name", "a.png", "width", "8"), Renamed.class))
                .isEqualTo(renamed);
    }

    @Test
    void anEmptyFieldIsNoNumber() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RecordFields.read(Map.of("file_name", "", "width", ""), Renamed.class))
                .withMessageContaining("the field width");
    }

    @Property(seed = "3", tries = 200)
    void aRecordIsReadBackAsItWasWritten(
            @ForAll String text,
            @ForAll long count,
            @ForAll boolean flag,
            @ForAll BigDecimal price,
            @ForAll int seconds) {
        var sample = new Sample(
                "[" + text,
                count,
                flag,
                price,
                Instant.ofEpochSecond(seconds),
                List.of(new Part(text, price)),
                flag ? text : null);

        List<String> written = RecordFields.write(sample);

        Map<String, String> fields = IntStream.range(0, written.size() / 2)
                .boxed()
                .collect(toMap(n -> written.get(2 * n), n -> written.get(2 * n + 1)));
        assertThat(RecordFields.read(fields, Sample.class)).isEqualTo(sample);
    }
}
