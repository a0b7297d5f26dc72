package dev.orderflow.thumbnails;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Child;
import dev.orderflow.rig.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.XClaimParams;
import redis.clients.jedis.params.XPendingParams;

class ThumbnailsTest {
    private static final String UPLOADS = "uploads";
    private static final String THUMBNAILS = "thumbnails";

    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final Jedis redis = server.client();

    @TempDir
    private Path folder;

    @Test
    void aProgramThatIsKilledAndStartedAgainLeavesOneResultForEachEntry() {
        List<String> files = IntStream.range(0, 1_500).mapToObj(n -> n + ".png").toList();
        try (var pipeline = redis.pipelined()) {
            files.forEach(
                    file -> pipeline.xadd(UPLOADS, StreamEntryID.NEW_ENTRY, Map.of("file", file, "width", "800")));
        }
        try (Child first = start()) {
            eventually().until(() -> !first.isAlive() || redis.xlen(THUMBNAILS) > 0);
        }
        var longAgo = XClaimParams.xClaimParams().idle(Duration.ofHours(1).toMillis());
        redis.xpending(UPLOADS, "thumbnailer", XPendingParams.xPendingParams().count(1_000))
                .forEach(entry -> redis.xclaimJustId(UPLOADS, "thumbnailer", "killed", 0, longAgo, entry.getID()));

        try (Child second = start()) {
            eventually()
                    .until(() -> !second.isAlive()
                            || (redis.xlen(THUMBNAILS) == redis.xlen(UPLOADS)
                                    && results().contains("a.png")));
        }

        assertThat(results()).filteredOn(file -> !file.equals("a.png")).containsExactlyInAnyOrderElementsOf(files);
    }

    @Test
    void theDocsShowThisProgramAndItHasAtMost25Lines() throws IOException {
        String program = Files.readString(Path.of("src/main/java/dev/orderflow/thumbnails/Thumbnails.java"));

        assertThat(program.lines()).hasSizeLessThanOrEqualTo(25);
        assertThat(Files.readString(Path.of("../../docs/library.md")))
                .contains(program.substring(program.indexOf("import")));
    }

    private Child start() {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new Child(
                List.of(java, "-cp", System.getProperty("java.class.path"), Thumbnails.class.getName(), server.url()),
                Map.of(),
                folder.resolve("log"));
    }

    private List<String> results() {
        return redis.xrange(THUMBNAILS, "-", "+").stream()
                .map(entry -> entry.getFields().get("file").replace("small-", ""))
                .toList();
    }
}
