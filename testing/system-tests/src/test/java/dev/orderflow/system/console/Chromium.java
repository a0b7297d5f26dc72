package dev.orderflow.system.console;

import dev.orderflow.launcher.Ports;
import dev.orderflow.launcher.Wait;
import java.io.File;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium from CHROME_BIN or the PATH, used as a person would: by what the page says, waiting until it says it. */
public class Chromium implements AutoCloseable {
    final ChromeDriver driver;

    public Chromium() {
        var options = new ChromeOptions()
                .setBinary(browser())
                .addArguments(
                        "--headless",
                        "--lang=en-US",
                        "--window-size=1360,900",
                        "--force-prefers-reduced-motion",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // it does not start as root otherwise
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .usingPort(Ports.free())
                        .build(),
                options);
    }

    public void open(String address) {
        driver.get(address);
    }

    public void back() {
        driver.navigate().back();
    }

    public String address() {
        return driver.getCurrentUrl();
    }

    /** Clicks the link, button or option whose text starts with this. */
    public void click(String text) {
        click("body", text);
    }

    /** The same, within the first element that the selector finds. */
    public void click(String selector, String text) {
        until("something to click that says " + text + " in " + selector, () -> {
            clickable(selector, text).click();
            return true;
        });
    }

    WebElement clickable(String selector, String text) {
        return driver.findElement(By.cssSelector(selector))
                .findElement(By.xpath(".//*[self::a or self::button or self::option][starts-with(normalize-space(), '"
                        + text + "')]"));
    }

    public void type(String field, String text) {
        until("the field " + field, () -> {
            WebElement input = driver.findElement(By.name(field));
            input.clear();
            input.sendKeys(text);
            return true;
        });
    }

    public void awaitText(String selector, String text) {
        until(selector + " to say " + text, () -> texts(selector).stream().anyMatch(shown -> shown.contains(text)));
    }

    /** Reads in one call to the browser, so the page cannot change between finding an element and reading it. */
    public List<String> texts(String selector) {
        String visibleTexts = "return [...document.querySelectorAll(arguments[0])]"
                + ".map(element => element.checkVisibility() ? element.innerText.trim() : '')";
        return ((List<?>) script(visibleTexts, selector))
                .stream().map(String::valueOf).toList();
    }

    Object script(String source, Object... arguments) {
        return driver.executeScript(source, arguments);
    }

    /** Script errors and policy violations since the last call. A refusal by the API is neither. */
    public List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !message.contains("the server responded with a status of 4"))
                .toList();
    }

    /** A call that meets a page while it is replaced fails in many ways, some with no type of their own. All are retried. */
    public void until(String what, BooleanSupplier condition) {
        var lastFailure = new AtomicReference<WebDriverException>();
        boolean met = Wait.atMost(Wait.PATIENCE, () -> {
            try {
                return condition.getAsBoolean();
            } catch (WebDriverException early) {
                lastFailure.set(early);
                return false;
            }
        });
        if (!met) {
            throw new AssertionError(
                    "Waited in vain for " + what + ". The page says " + texts("body") + errors(), lastFailure.get());
        }
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static File browser() {
        String named = System.getenv().getOrDefault("CHROME_BIN", "");
        return named.isEmpty() ? onPath("chromium", "chromium-browser", "google-chrome") : new File(named);
    }

    private static File onPath(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(names[0] + " is not on PATH. ./orderflow test gets it."));
    }
}
