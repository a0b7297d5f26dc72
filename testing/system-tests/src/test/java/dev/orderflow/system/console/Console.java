package dev.orderflow.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.rig.Shop;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The console in a browser. */
public final class Console extends Chromium {
    private static final String TOP_DIALOG = "body > div:last-child > dialog";
    private static final String RUN_AXE = """
            const done = arguments[0];
            axe.run({ resultTypes: ['violations'] }).then(({ violations }) => done(violations.map(
              ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)), failure => done([String(failure)]));""";

    /** It is about noon in the browser's time zone, so the day does not change during a test. */
    public Console() {
        int hoursPastNoon = LocalTime.now(ZoneOffset.UTC).getHour() - 12;
        driver.executeCdpCommand(
                "Emulation.setTimezoneOverride", Map.of("timezoneId", "Etc/GMT%+d".formatted(hoursPastNoon)));
    }

    /** Loads the page anew, as the link that is printed at the start does. */
    public void signIn(Shop shop, String key) {
        open("about:blank");
        open(shop.client().url() + "/#key=" + URLEncoder.encode(key, StandardCharsets.UTF_8));
        awaitText("#state", "Live");
    }

    /** Such as {@code order?id=...}. */
    public void go(String page) {
        script("location.hash = arguments[0]", "#/" + page);
    }

    public void search(String field, String text) {
        type(field, text + Keys.ENTER);
    }

    public void tick(String name) {
        until("the box " + name, () -> {
            driver.findElement(By.name(name)).click();
            return true;
        });
    }

    /** Presses this button of the open dialog, once its text holds these words. */
    public void answer(String verb, String... question) {
        Stream.of(question).forEach(words -> awaitText(TOP_DIALOG, words));
        click(TOP_DIALOG, verb);
    }

    /** Waits for the report of an action, and takes it away, so that it is not taken for the next one's. */
    public void awaitReport(String words) {
        awaitText("#reports", words);
        script("document.getElementById('reports').replaceChildren()");
        awaitNone("dialog");
    }

    public void awaitRefusal(String words) {
        awaitText(TOP_DIALOG + " [role=alert]", words);
    }

    public void awaitNone(String selector) {
        until(
                "no " + selector,
                () -> driver.findElements(By.cssSelector(selector)).isEmpty());
    }

    /** Waits until the page's lists have exactly the rows with these keys. */
    void awaitRows(String... keys) {
        until(
                "the rows " + List.of(keys),
                () -> List.of(keys)
                        .equals(script(
                                "return [...document.querySelectorAll('tr[data-key]')].map(row => row.dataset.key)")));
    }

    static String row(String key) {
        return "tr[data-key='" + key + "']";
    }

    /** Types into whatever has the focus. */
    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** The name of the field that has the focus, or else its text. */
    String focused() {
        return (String) script("const { name, innerText } = document.activeElement; return name || innerText");
    }

    void awaitFocus(String nameOrText) {
        until("the focus on " + nameOrText, () -> focused().equals(nameOrText));
    }

    void tabTo(String nameOrText) {
        until("the Tab key to reach " + nameOrText, () -> {
            press(Keys.TAB);
            return focused().equals(nameOrText);
        });
    }

    void doubleClick(String selector, String text) {
        until(text + " in " + selector, () -> {
            new Actions(driver).doubleClick(clickable(selector, text)).perform();
            return true;
        });
    }

    void setOffline(boolean offline) {
        driver.executeCdpCommand("Network.enable", Map.of());
        driver.executeCdpCommand(
                "Network.emulateNetworkConditions",
                Map.of("offline", offline, "latency", 0, "downloadThroughput", -1, "uploadThroughput", -1));
    }

    /** The next call to a path that ends like this reaches order-api, and its reply is lost. */
    public void loseNextReplyOf(String path) {
        script("""
                const [ending, real] = [arguments[0], fetch];
                window.fetch = async (route, request) => {
                  const reply = await real(route, request);
                  if (!route.endsWith(ending)) return reply;
                  window.fetch = real;
                  throw new TypeError('lost');
                };""", path);
    }

    void saveDownloadsIn(Path folder) {
        driver.executeCdpCommand(
                "Page.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder.toString()));
    }

    /** On a phone in the dark and on a desk in the light, nothing is off the screen and axe finds nothing at all. */
    public void assertUsable() {
        if (script("return typeof axe").equals("undefined")) {
            script(axe());
        }
        for (int width : List.of(390, 1280)) {
            driver.executeCdpCommand(
                    "Emulation.setDeviceMetricsOverride",
                    Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
            driver.executeCdpCommand(
                    "Emulation.setEmulatedMedia",
                    Map.of(
                            "features",
                            List.of(Map.of("name", "prefers-color-scheme", "value", width == 390 ? "dark" : "light"))));
            assertThat(driver.executeAsyncScript(RUN_AXE))
                    .as("axe on %s at %d px", address(), width)
                    .isEqualTo(List.of());
            assertThat(script("return [document.documentElement, ...document.querySelectorAll('dialog')]"
                            + ".some(box => box.scrollWidth > box.clientWidth)"))
                    .as("%s is wider than %d px", address(), width)
                    .isEqualTo(false);
        }
    }

    /** Tests stop the services on purpose, so a call that fails is no error here. */
    public void assertNoScriptFailed() {
        assertThat(errors()).allMatch(message -> message.contains("Failed to load resource"));
    }

    private static String axe() {
        try (InputStream source = Console.class.getResourceAsStream("/axe.min.js")) {
            return new String(source.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
