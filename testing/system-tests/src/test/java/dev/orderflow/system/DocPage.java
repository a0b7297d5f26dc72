package dev.orderflow.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Home;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** A page in docs/, for tests that run its commands as they stand there. */
public record DocPage(String name) {
    private static final Pattern BLOCK = Pattern.compile("```sh\n(.*?)\n```", Pattern.DOTALL);

    /** The shell blocks between this heading, such as "## Upgrade", and the next. */
    public List<String> commandsUnder(String heading) {
        try {
            String[] halves = Files.readString(Home.folder().resolve("docs").resolve(name))
                    .split(Pattern.quote("\n" + heading + "\n"), -1);
            assertThat(halves.length - 1).as("headings %s in %s", heading, name).isOne();
            return BLOCK.matcher(halves[1].split("\n##", 2)[0])
                    .results()
                    .map(block -> block.group(1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
