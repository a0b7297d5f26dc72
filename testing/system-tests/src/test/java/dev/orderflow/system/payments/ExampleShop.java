package dev.orderflow.system.payments;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Child;
import dev.orderflow.launcher.Home;
import dev.orderflow.launcher.Ports;
import dev.orderflow.launcher.Role;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Service;
import dev.orderflow.rig.Shop;
import dev.orderflow.system.Shops;
import dev.orderflow.system.console.Chromium;
import java.util.List;
import java.util.Map;

/** examples/checkout, started as its README says, with a browser in front of it. */
final class ExampleShop implements AutoCloseable {
    static final String SKU = "keyboard";
    static final String NAME = "<b>Keyboard</b>";
    static final String HOSTED_PAGE = "The provider";
    static final String CHALLENGED_CARD = "A test card";

    final String url = "http://127.0.0.1:" + Ports.free();
    final Chromium browser;

    private final Shop shop;
    private final Child backEnd;

    ExampleShop(Shop shop) {
        this.shop = shop;
        shop.client().stock(SKU, NAME, "89.00", "USD", 100);
        backEnd = new Child(
                List.of(
                        "sh",
                        "-c",
                        "cd \"$0\" && exec \"$1\" src/main/java/dev/orderflow/checkout/Checkout.java",
                        Home.folder().resolve("examples/checkout").toString(),
                        System.getProperty("java.home") + "/bin/java"),
                Map.of(
                        "PATH", System.getenv("PATH"),
                        "SHOP_URL", url,
                        "ORDERFLOW_URL", shop.client().url().toString(),
                        "ORDERFLOW_SHOP_KEY", shop.shopKey()),
                Shops.logFolder(ExampleShop.class).resolve("checkout.log"));
        Wait.until(
                "the example to start",
                () -> !backEnd.isAlive() || backEnd.log().contains(url));
        assertThat(backEnd.log()).contains(url);
        browser = new Chromium();
    }

    void fillIn(String method) {
        browser.open(url);
        browser.type("email", "ada@example.com");
        browser.click(method);
    }

    /** Gives the order's id once the browser has left for the provider's page. */
    String checkOut(String method) {
        fillIn(method);
        browser.click("Place the order");
        browser.until("the provider's page", () -> !browser.address().startsWith(url));
        return shop.client().get("/orders").at("/items/0/id").asText();
    }

    void awaitStatus(String text) {
        browser.awaitText("#status", text);
    }

    /** The order is placed under a short window. Gives its id once it has expired and its unit is for sale again. */
    String checkOutAndLetExpire(Runnable leave) {
        shop.client().awaitSettled();
        long available = shop.client().product(SKU).available();
        Service worker = shop.service(Role.PAYMENT);
        worker.set("ORDERFLOW_PAYMENT_WINDOW", "12s").restart();
        try {
            String id = checkOut(HOSTED_PAGE);
            leave.run();
            awaitStatus("The time to pay ran out");
            assertThat(browser.texts("#pay")).containsExactly("");
            Wait.until("the stock to return", () -> shop.client().product(SKU).available() == available);
            return id;
        } finally {
            worker.set("ORDERFLOW_PAYMENT_WINDOW", "").restart();
        }
    }

    @Override
    public void close() {
        try (backEnd) {
            browser.close();
        }
    }
}
