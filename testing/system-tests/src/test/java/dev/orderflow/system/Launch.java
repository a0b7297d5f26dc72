package dev.orderflow.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Child;
import dev.orderflow.launcher.Home;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ./orderflow script, run as a user runs it. */
public record Launch(Child process) implements AutoCloseable {
    public static Launch of(Class<?> test, Map<String, String> settings, String... arguments) {
        return of(Home.folder().resolve("orderflow"), Shops.logFolder(test), settings, arguments);
    }

    /** Its output goes to a file in the working folder. */
    public static Launch of(Path script, Path workingFolder, Map<String, String> settings, String... arguments) {
        var environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> Service.isSetting(name) && !name.equals("ORDERFLOW_REDIS_SERVER"));
        environment.put("ORDERFLOW_SKIP_BUILD", "yes");
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("JDK_JAVA_OPTIONS", String.join(" ", Service.QUICK_START));
        environment.putAll(settings);
        var command = new ArrayList<>(List.of(script.toString()));
        command.addAll(List.of(arguments));
        return new Launch(new Child(command, environment, workingFolder.resolve("output.log")));
    }

    /** Without the line in which Java announces JDK_JAVA_OPTIONS. */
    public String output() {
        return process.log().replaceAll("NOTE: Picked up .*\n", "");
    }

    public Launch awaitOutput(String text) {
        Wait.atMost(Wait.PATIENCE, () -> !process.isAlive() || output().contains(text));
        assertThat(output()).contains(text);
        return this;
    }

    public Launch awaitUp() {
        return awaitOutput("Ctrl-C stops everything");
    }

    public int awaitExit(Duration limit) {
        assertThat(Wait.atMost(limit, () -> !process.isAlive()))
                .as("has ended, after:%n%s", output())
                .isTrue();
        return process.awaitExit();
    }

    /** Waits for the exit code, and returns the output. */
    public String expectExit(int code) {
        assertThat(awaitExit(Wait.PATIENCE))
                .as("exit code, after:%n%s", output())
                .isEqualTo(code);
        return output();
    }

    /** The first group of the first match in the output. */
    public String printed(String regex) {
        Matcher matcher = Pattern.compile(regex).matcher(output());
        assertThat(matcher.find()).as("%s in:%n%s", regex, output()).isTrue();
        return matcher.group(1);
    }

    /** Pastes the printed order into a shell, and returns what curl shows. */
    public String pasteCurl() throws IOException {
        var shell = new ProcessBuilder("sh", "-c", printed("(curl \\S+/orders (?:.*\\\\\n)*.*)"));
        shell.environment().put("no_proxy", "*");
        Process curl = shell.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        return new String(curl.getInputStream().readAllBytes(), UTF_8);
    }

    List<ProcessHandle> descendants() {
        return ProcessHandle.of(process.pid()).orElseThrow().descendants().toList();
    }

    @Override
    public void close() {
        process.close();
    }
}
