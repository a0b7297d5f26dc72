package dev.orderflow.system.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Home;
import dev.orderflow.rig.Scratch;
import dev.orderflow.system.Launch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** The zip files of this release and of the first. */
public final class Archives {
    private static final String FIRST_COMMIT = "53e765c";

    /** Maven may have to download that release's libraries. */
    private static final Duration BUILD_WITHIN = Duration.ofMinutes(15);

    private static final String BUILD = """
            git -C "$CHECKOUT" archive -o "$PWD/source.tar" "$COMMIT"
            tar xf source.tar
            mvn -B -q -ntp package -Dmaven.test.skip -am -pl distribution
            mkdir -p "$CHECKOUT/.tools"
            mv distribution/target/orderflow-*.zip "$ZIP.part"
            mv "$ZIP.part" "$ZIP"
            """;

    private Archives() {}

    public static Path current() {
        try (var zips = Files.newDirectoryStream(Home.folder().resolve("distribution/target"), "orderflow-*.zip")) {
            return zips.iterator().next();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Built once from the Git history, and then kept in .tools. */
    static Path first() {
        Path zip = Home.folder().resolve(".tools/orderflow-" + FIRST_COMMIT + ".zip");
        if (Files.notExists(zip)) {
            var variables = Map.of("CHECKOUT", Home.folder().toString(), "COMMIT", FIRST_COMMIT, "ZIP", zip.toString());
            try (var source = new Scratch();
                    Launch build = Launch.of(Path.of("sh"), source.folder(), variables, "-ec", BUILD)) {
                assertThat(build.awaitExit(BUILD_WITHIN))
                        .as(
                                "the build of %s, which a shallow clone lacks (git fetch --unshallow):%n%s",
                                FIRST_COMMIT, build.output())
                        .isZero();
            }
        }
        return zip;
    }
}
