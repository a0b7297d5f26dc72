package dev.orderflow.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.orderflow.launcher.Home;
import dev.orderflow.launcher.Ports;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.system.upgrade.Archives;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The archive as {@code jar x} unpacks it, with no links and no file modes. UpgradeIT uses unzip. */
class DistributionIT {
    private static Path home;

    @BeforeAll
    static void unpack(@TempDir Path elsewhere) {
        Path folder = elsewhere.resolve("a folder with spaces");
        Path jar = Path.of(System.getProperty("java.home"), "bin", "jar");
        Launch.of(jar, folder, Map.of(), "xf", Archives.current().toString()).expectExit(0);
        home = folder.resolve(Archives.current().getFileName().toString().replace(".zip", ""));
    }

    @Test
    void theUnitsCommandTakesAnOrderOutsideTheCheckoutAndPrintsNoKey(@TempDir Path state) throws IOException {
        int port = Ports.free();
        List<String> command = Stream.of((unitSetting("ExecStart") + " --port " + port).split(" "))
                .map(word -> word.replace("/opt/orderflow", home.toString())
                        .replace("/var/lib/" + unitSetting("StateDirectory"), state.toString()))
                .toList();

        try (Launch up = Launch.of(
                Path.of(command.get(0)),
                Shops.logFolder(DistributionIT.class),
                Map.of("ORDERFLOW_SKIP_BUILD", ""),
                command.stream().skip(1).toArray(String[]::new))) {
            String id = new ObjectMapper()
                    .readTree(up.awaitUp().pasteCurl())
                    .path("id")
                    .asText();
            String adminKey = Files.readString(state.resolve("admin.key")).strip();
            var shop = new ShopClient(URI.create("http://127.0.0.1:" + port), adminKey);
            shop.awaitStatus(id, "paid");
            assertThat(shop.awaitSettled().problems()).isEmpty();
            assertThat(shop.call("GET", "/").send().ok().body()).contains("<title>");
            assertThat(up.descendants())
                    .noneMatch(
                            process -> process.info().commandLine().orElse("").contains(Home.folder() + "/order-api"));

            up.process().terminate();
            String journal = up.expectExit(Integer.parseInt(unitSetting("SuccessExitStatus")));
            for (String secret : List.of("admin.key", "shop.key", "redis.password")) {
                assertThat(journal)
                        .doesNotContain(Files.readString(state.resolve(secret)).strip());
            }
        }
    }

    /** It only warns of a setting that it does not know, so it must also print nothing about this unit. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void systemdAcceptsTheUnit() {
        String unit = home.resolve("config/orderflow.service").toString();
        Launch verify =
                Launch.of(Path.of("systemd-analyze"), Shops.logFolder(DistributionIT.class), Map.of(), "verify", unit);

        assertThat(verify.expectExit(0)).doesNotContain("orderflow");
    }

    @Test
    void holdsEveryServiceAndEachJarOnce() throws IOException {
        assertThat(Role.values())
                .allSatisfy(role -> assertThat(home.resolve("services/" + role.module() + "/quarkus-run.jar"))
                        .exists());
        try (var zip = new ZipFile(Archives.current().toFile())) {
            assertThat(zip.stream().filter(entry -> entry.getName().endsWith(".jar")))
                    .hasSizeGreaterThan(100)
                    .map(ZipEntry::getCrc)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void theOtherCommandsFindTheirLibraries() {
        Launch help = Launch.of(
                Path.of("sh"), Shops.logFolder(DistributionIT.class), Map.of(), home + "/orderflow", "--help");

        assertThat(help.expectExit(0)).contains("backup", "restore", "tour", "chaos", "bench");
    }

    private static String unitSetting(String name) {
        try (Stream<String> lines = Files.lines(home.resolve("config/orderflow.service"))) {
            return lines.filter(line -> line.startsWith(name + "="))
                    .findFirst()
                    .orElseThrow()
                    .substring(name.length() + 1);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
