package dev.orderflow.system.console;

import dev.orderflow.rig.Cart;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopBuilder;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.system.Shops;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** A test class with one shop and one browser. Each of its tests starts signed in with the admin key. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ConsoleTest {
    static final String MARKUP = "<img src=x onerror=alert(1)><b>Tea</b>";

    Shop shop;
    ShopClient client;
    Console console;

    abstract ShopBuilder plan(ShopBuilder usual);

    @BeforeAll
    void start() {
        shop = plan(Shops.builder(getClass())).start();
        client = shop.client();
        console = new Console();
    }

    @AfterAll
    void stop() {
        try {
            console.close();
        } finally {
            shop.close();
        }
    }

    @BeforeEach
    void signIn() {
        console.signIn(shop, shop.adminKey());
    }

    @AfterEach
    void noScriptHasFailed() {
        console.assertNoScriptFailed();
    }

    /** Two units of a new product, at 4.50 EUR each. */
    Cart cart() {
        String sku = Shops.unique("tea");
        client.stock(sku, MARKUP, "4.50", "EUR", 10);
        return Cart.of(sku, 2);
    }

    String paid(Cart cart) {
        return client.awaitStatus(client.place(cart).id(), "paid").id();
    }
}
