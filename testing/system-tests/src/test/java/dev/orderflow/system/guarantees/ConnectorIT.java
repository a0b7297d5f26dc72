package dev.orderflow.system.guarantees;

import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Child;
import dev.orderflow.launcher.Home;
import dev.orderflow.launcher.Ports;
import dev.orderflow.rig.Network;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.rig.RedisTopology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.resps.StreamConsumerInfo;

/** examples/image-resizer, built as a project of its own and run as real processes. */
class ConnectorIT {
    private static final Path EXAMPLE = Home.folder().resolve("examples/image-resizer");
    private static final String UPLOADS = "MP_MESSAGING_INCOMING_UPLOADS_";
    private static final int KILLS = 5;

    @TempDir
    private Path folder;

    private int runs;

    @BeforeAll
    static void build(@TempDir Path scratch) throws Exception {
        Path log = scratch.resolve("build.log");
        String script = Home.folder().resolve("tools/build-example.sh").toString();
        Process build = new ProcessBuilder(script, System.getProperty("localRepository", ""))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        assertThat(build.waitFor()).as(Files.readString(log)).isZero();
    }

    @Test
    void killedAgainAndAgainItLeavesOneResultForEachEntry() {
        List<String> files =
                IntStream.range(0, 10_000).mapToObj(n -> n + ".png").toList();
        int share = files.size() / KILLS;
        try (RedisServer server = RedisServer.start();
                Jedis redis = server.client()) {
            redis.xadd("uploads", StreamEntryID.NEW_ENTRY, Map.of("file", "bad.png", "width", "wide"));
            long cutOff = 0;
            for (int kill = 0; kill < KILLS; kill++) {
                add(redis, files.subList(kill * share, (kill + 1) * share));
                long killAt = redis.xlen("thumbs") + share / 2;
                // Every other process has the name of the one before it.
                try (Child app = start(consumer(server, "replica-" + kill / 2))) {
                    eventually()
                            .pollInterval(Duration.ofMillis(2))
                            .until(() -> runs(app) && redis.xlen("thumbs") > killAt);
                }
                cutOff += redis.xpending("uploads", "thumbnailer").getTotal();
            }

            try (Child app = start(consumer(server, "last"))) {
                eventually()
                        .until(() -> runs(app)
                                && app.log().contains("started in")
                                && redis.xlen("thumbs") >= files.size()
                                && redis.xpending("uploads", "thumbnailer").getTotal() == 0);
                app.terminate();
                app.awaitExit();
                assertThat(app.log()).contains("image-resizer stopped").doesNotContain("Listening on", "ERROR");
            }

            assertThat(cutOff).as("entries that were in flight at a kill").isPositive();
            assertThat(redis.xrange("thumbs", "-", "+").stream()
                            .map(thumb -> thumb.getFields().get("file").replace("small-", ""))
                            .sorted())
                    .containsExactlyElementsOf(files.stream().sorted().toList());
            assertThat(redis.xrange("dead-letters:{uploads}", "-", "+"))
                    .singleElement()
                    .satisfies(letter ->
                            assertThat(letter.getFields().get("payload")).contains("bad.png"));
            assertThat(redis.xinfoConsumers2("uploads", "thumbnailer"))
                    .extracting(StreamConsumerInfo::getName)
                    .doesNotContain("last");
        }
    }

    @Test
    void onAClusterItStartsOnlyIfBothStreamsShareASlot() {
        try (RedisTopology cluster = RedisTopology.Kind.CLUSTER.start(folder.resolve("redis"), 0, Network.direct());
                UnifiedJedis redis = cluster.client()) {
            redis.xadd("uploads", StreamEntryID.NEW_ENTRY, Map.of("file", "a.png", "width", "800"));
            redis.xadd("uploads", StreamEntryID.NEW_ENTRY, Map.of("file", "no width"));
            try (Child app = start(cluster.environment())) {
                assertThat(app.awaitExit()).isOne();
                assertThat(app.log()).contains("different slots", "mp.messaging.outgoing.thumbs.stream");
            }

            var settings = new HashMap<>(cluster.environment());
            settings.put("MP_MESSAGING_OUTGOING_THUMBS_STREAM", "{uploads}:thumbs");
            try (Child app = start(settings)) {
                eventually()
                        .until(() -> runs(app)
                                && redis.xlen("{uploads}:thumbs") == 1
                                && redis.xlen("dead-letters:{uploads}") == 1);
            }
        }
    }

    @Test
    void itsOwnConnectionsCheckTheHostName() throws Exception {
        Certificate certificate = Certificate.makeIn(folder);
        int port = Ports.free();
        try (RedisServer server = RedisServer.start(
                        "--tls-port",
                        "" + port,
                        "--tls-cert-file",
                        certificate.file().toString(),
                        "--tls-key-file",
                        certificate.keyFile().toString(),
                        "--tls-auth-clients",
                        "no");
                Jedis redis = server.client()) {
            var settings = new HashMap<>(Map.of(
                    "QUARKUS_REDIS_HOSTS",
                    "rediss://localhost:" + port,
                    "QUARKUS_REDIS_TLS_TRUST_CERTIFICATE_PEM",
                    "true",
                    "QUARKUS_REDIS_TLS_TRUST_CERTIFICATE_PEM_CERTS",
                    certificate.file().toString()));
            try (Child app = start(settings)) {
                eventually().until(() -> runs(app) && app.log().contains("is not trusted"));
                assertThat(redis.exists("uploads")).isFalse();
            }

            settings.put("QUARKUS_REDIS_TLS_HOSTNAME_VERIFICATION_ALGORITHM", "NONE");
            try (Child app = start(settings)) {
                eventually().until(() -> runs(app) && redis.exists("uploads"));
            }
        }
    }

    @Test
    void itBringsNoShopAndNoServer() throws IOException {
        try (Stream<Path> jars = Files.list(EXAMPLE.resolve("target/quarkus-app/lib/main"))) {
            assertThat(jars.map(jar -> jar.getFileName().toString()))
                    .noneMatch(name -> name.matches(".*(vertx-http|smallrye-health-\\d|logging-json|junit).*"))
                    .filteredOn(name -> name.startsWith("dev.orderflow."))
                    .map(name -> name.replaceAll("-\\d.*", ""))
                    .containsExactlyInAnyOrder("dev.orderflow.streams", "dev.orderflow.streams-connector");
        }
    }

    @Test
    void theDocsShowItsFiles() throws IOException {
        String page = Files.readString(Home.folder().resolve("docs/library.md"));

        for (String file :
                List.of("pom.xml", "src/main/java/example/Resizer.java", "src/main/resources/application.properties")) {
            assertThat(page).contains(Files.readString(EXAMPLE.resolve(file)));
        }
    }

    private static Map<String, String> consumer(RedisServer server, String name) {
        return Map.of(
                "QUARKUS_REDIS_HOSTS", server.url(), UPLOADS + "CONSUMER_NAME", name, UPLOADS + "CLAIM_IDLE", "2s");
    }

    private Child start(Map<String, String> settings) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String jar = EXAMPLE.resolve("target/quarkus-app/quarkus-run.jar").toString();
        return new Child(
                List.of(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", jar),
                settings,
                folder.resolve("run-" + ++runs + ".log"));
    }

    private static boolean runs(Child app) {
        assertThat(app.isAlive()).as(app::log).isTrue();
        return true;
    }

    private static void add(Jedis redis, List<String> files) {
        try (var pipeline = redis.pipelined()) {
            files.forEach(
                    file -> pipeline.xadd("uploads", StreamEntryID.NEW_ENTRY, Map.of("file", file, "width", "800")));
        }
    }
}
