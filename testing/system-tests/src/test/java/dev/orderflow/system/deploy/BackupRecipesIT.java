package dev.orderflow.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.Home;
import dev.orderflow.launcher.StoreId;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.system.DocPage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** Runs the recipes of docs/backup.md on a real Redis, whose folder stands for the container's volume. */
class BackupRecipesIT {
    private static final DocPage PAGE = new DocPage("backup.md");
    private static final String PASSWORD = "the-owners-password";

    /** As docker and kubectl: it runs what is meant for the container, and ignores every other command. */
    private static final String STAND_IN = """
            #!/bin/sh
            case "$*" in
            'compose exec -T redis '*) shift 4 ;;
            'compose run --rm -T redis '* | '-n orderflow exec redis-0 -- '*) shift 5 ;;
            '-n orderflow exec -i restore -- '*) shift 6 ;;
            *) exit 0 ;;
            esac
            cd "$REDIS_DIR" && exec "$@"
            """;

    @AutoClose
    private final RedisServer redis = RedisServer.start("--requirepass", PASSWORD, "--repl-diskless-sync-delay", "0");

    @TempDir
    Path folder;

    @BeforeEach
    void standInForTheTools() throws IOException {
        standIn("docker", STAND_IN);
        standIn("kubectl", STAND_IN);
        Files.createSymbolicLink(folder.resolve("tools"), Home.folder().resolve("tools"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"## On Compose", "## On Kubernetes", "## A Redis of your own"})
    void bringsBackWhatWasSavedAndKeepsWhatWasThere(String heading) throws IOException {
        List<String> recipe = PAGE.commandsUnder(heading);
        assertThat(recipe).hasSize(2);
        store("saved");

        assertThat(run(recipe.get(0))).isEqualTo(new Tool(0, "", ""));
        assertThat(Files.getPosixFilePermissions(onlyBackup())).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        store("too late");
        redis.kill();
        String kept = Documents.matches("kept in (.*)", run(restoring(recipe)).succeeded())
                .get(0);

        redis.restart();
        assertThat(stored(redis)).isEqualTo("saved");
        try (RedisServer old = RedisServer.start(Path.of(kept))) {
            assertThat(stored(old)).isEqualTo("too late");
        }
    }

    @Test
    void aFailureLeavesTheLastBackupAndTheStoreAsTheyWere() throws IOException {
        List<String> recipe = PAGE.commandsUnder("## On Compose");

        assertFails(recipe.get(0), "no Orderflow store");
        assertThat(folder.resolve("backups")).isEmptyDirectory();

        store("saved");
        run(recipe.get(0)).succeeded();
        Path backup = onlyBackup();
        byte[] saved = Files.readAllBytes(backup);
        store("later");
        try (Jedis client = redis.client()) {
            client.hset("orderflow:store", "salt", "second");
            assertFails(recipe.get(0), "is of another store");
            client.hset("orderflow:store", "vanishedAt", "1");
        }
        assertFails(recipe.get(0), "vanished");
        redis.kill();
        assertFails(recipe.get(0), "No backup was made");
        assertThat(onlyBackup()).hasBinaryContent(saved);

        saved[saved.length - 12] ^= 1;
        Files.write(backup, saved);
        assertFails(restoring(recipe), "is damaged");
        redis.restart();
        assertThat(stored(redis)).isEqualTo("later");
        assertThat(redis.folder()).isDirectoryNotContaining("glob:**/{unfinished,restoring,before-restore}*");
    }

    @Test
    void theFileIsNamedAfterTheStore() {
        store("saved");

        run(PAGE.commandsUnder("## On Compose").get(0)).succeeded();

        try (Jedis client = redis.client()) {
            assertThat(onlyBackup().toString()).endsWith("Z-" + StoreId.of(client) + ".rdb");
        }
    }

    @Test
    void aBackupThatCouldFillTheVolumeIsRefused() throws IOException {
        store("saved");
        standIn("df", "#!/bin/sh\necho heading\necho volume 8000000 7950000 50000 99% /data\n");

        assertFails(PAGE.commandsUnder("## On Compose").get(0), "and 51 MB are free");

        assertThat(folder.resolve("backups")).isEmptyDirectory();
    }

    @Test
    void aRedisThatWouldIgnoreTheRestoreIsRefused() throws IOException {
        List<String> recipe = PAGE.commandsUnder("## A Redis of your own");
        store("saved");
        run(recipe.get(0)).succeeded();
        redis.kill();
        Files.move(redis.folder().resolve("appendonlydir"), redis.folder().resolve("other-name"));

        assertFails(restoring(recipe), "would ignore the restore");
    }

    @Test
    void theRestorePodHasTheImageUserAndVolumeOfRedis() {
        JsonNode set = Manifests.get("StatefulSet", "redis");
        JsonNode pod = Documents.read("tools/redis/restore-pod.yaml").get("spec");

        assertThat(List.of(
                        "/securityContext",
                        "/containers/0/image",
                        "/containers/0/workingDir",
                        "/containers/0/securityContext",
                        "/containers/0/volumeMounts/0"))
                .allSatisfy(part -> assertThat(pod.requiredAt(part))
                        .isEqualTo(Manifests.pod(set).at(part)));
        assertThat(pod.at("/volumes/0/persistentVolumeClaim/claimName").asText())
                .isEqualTo(Manifests.name(set.at("/spec/volumeClaimTemplates/0")) + "-" + Manifests.name(set) + "-0");
    }

    private void standIn(String tool, String script) throws IOException {
        Files.writeString(folder.resolve("stand-in"), script);
        Tool.run("install", folder + "/stand-in", folder + "/" + tool).succeeded();
    }

    private Path onlyBackup() {
        File[] files = folder.resolve("backups").toFile().listFiles();
        assertThat(files).hasSize(1);
        return files[0].toPath();
    }

    private String restoring(List<String> recipe) {
        return "BACKUP=" + onlyBackup() + "; " + recipe.get(1);
    }

    private void assertFails(String command, String reason) {
        Tool failed = run(command);
        assertThat(failed.exitCode()).isOne();
        assertThat(failed.errors()).contains(reason);
    }

    private void store(String value) {
        try (Jedis client = redis.client()) {
            client.hset("orderflow:store", Map.of("salt", "first", "mark", value));
        }
    }

    private static String stored(RedisServer server) {
        try (Jedis client = server.client()) {
            return client.hget("orderflow:store", "mark");
        }
    }

    private Tool run(String commands) {
        Map<String, String> environment = Map.ofEntries(
                Map.entry("PATH", folder + ":" + System.getenv("PATH")),
                Map.entry("REDIS_URL", redis.url()),
                Map.entry("REDISCLI_AUTH", PASSWORD),
                Map.entry("REDIS_DIR", redis.folder().toString()));
        return Tool.run(environment, List.of("sh", "-c", "cd \"$0\"; " + commands, folder.toString()));
    }
}
