package dev.orderflow.system.console;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.oned.Code39Reader;
import dev.orderflow.launcher.Call;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.ShopBuilder;
import dev.orderflow.system.Shops;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;

/** The pages of the owner and the packer, on the sandbox. */
class ShopPagesIT extends ConsoleTest {
    private static final String PACKER_KEY = "a-key-for-whoever-packs-the-parcels";

    @Override
    ShopBuilder plan(ShopBuilder usual) {
        return usual.set("ORDERFLOW_PACKER_KEY", PACKER_KEY);
    }

    @Test
    void theKeyLeavesTheAddressBarAndThePageLoadsNothingFromElsewhere() {
        assertThat(console.address()).isEqualTo(client.url() + "/");
        assertThat(new Call(client.url().resolve("/"), "GET").send().header("Content-Security-Policy"))
                .contains("default-src 'none'", "require-trusted-types-for 'script'")
                .doesNotContain("unsafe");

        console.click("Sign out");
        console.search("key", shop.shopKey());
        console.awaitText("[role=alert]", "needs the admin key or the packer key");
        console.assertUsable();
    }

    @Test
    void anOrderIsFoundByWhatItsBuyerQuotesAndByItsUserAndStatus() {
        Cart cart = cart().by(Shops.unique("ada"), Shops.unique("ada") + "@example.com");
        String id = paid(cart);
        client.call("POST", "/orders/" + id + "/ship")
                .json(Map.of("trackingNumber", "RR 4711 DE"))
                .send()
                .ok();
        IntStream.range(0, 30).forEach(n -> client.place(cart.paidWith(Cart.DECLINED_CARD)));

        for (String quote : List.of(id.toUpperCase(Locale.ROOT).replace('0', 'o') + ",", "rr4711de")) {
            console.search("search", quote);
            console.awaitText(".heading", quote);
            console.awaitRows(id);
        }
        console.search("search", cart.userId());
        console.awaitText("main", "Page 1");
        console.assertUsable();
        console.click(".choices", "shipped");
        console.awaitRows(id);
        console.awaitText("td", "2 × " + MARKUP);
        assertThat(console.texts("main img")).isEmpty();
    }

    @Test
    void enterInTheCarrierShipsNothingAndALongLinkIsRefusedWhole() {
        String id = paid(cart());
        console.go("order?id=" + id);
        console.click("Ship");

        console.search("carrier", "DHL");
        console.awaitFocus("trackingNumber");
        console.press(Keys.ENTER);
        console.awaitRefusal("Give the tracking number");
        console.search("trackingNumber", "https://carrier.example/" + "x".repeat(80));
        console.awaitRefusal("104 characters");
        console.assertUsable();
        assertThat(client.order(id).status()).isEqualTo("paid");

        console.search("trackingNumber", "<i>RR1</i>");
        console.awaitReport("is shipped");
        console.awaitText("dd", "<i>RR1</i>");
        console.awaitText(".mails", "shipped");
        assertThat(console.texts(".timeline time")).hasSize(4).allMatch(time -> time.matches(".*, 20\\d\\d.*"));
        console.assertUsable();
    }

    @Test
    void typedTextAndFocusOutlastALostNetwork() {
        String id = paid(cart());
        console.go("order?id=" + id);
        console.click("Correct");
        console.type("email", "grace@example.com");

        console.setOffline(true);
        console.awaitText("#state", "Offline");
        console.setOffline(false);
        console.awaitText("#state", "Live");

        assertThat(console.focused()).isEqualTo("email");
        console.answer("Save");
        console.awaitReport("is corrected");
        assertThat(client.order(id).email()).isEqualTo("grace@example.com");
    }

    @Test
    void aPageGoesOnReadingAfterItsDeviceSleptDuringARead() {
        String sku = cart().items().get(0).sku();
        console.script("""
                const [real, now] = [fetch, Date.now];
                window.fetch = async (route, request) => {
                  const reply = await real(route, request);
                  if (route.startsWith('products')) Date.now = () => now() + 3_600_000;
                  return reply;
                };""");
        console.go("products?q=" + sku);
        console.awaitRows(sku);

        client.stock(sku, "Green tea", "4.50", "EUR", 10);

        console.awaitText("tbody", "Green tea");
    }

    @Test
    void aCancelFromAStaleTabDoesNothingAndSaysSo() {
        String id = paid(cart());
        console.go("order?id=" + id);
        console.click("Cancel order");
        console.awaitText("dialog", id + " (9.00 EUR)");

        client.cancel(id);
        console.answer("Cancel the order", "9.00 EUR is to be refunded");

        console.awaitRefusal("is now cancelled. Nothing was done");
        assertThat(console.texts("#reports")).containsExactly("");
    }

    @Test
    void aPackerScansASlipAndThenTheParcelsLabel() throws Exception {
        String first = paid(cart());
        String second = paid(cart());
        console.signIn(shop, PACKER_KEY);
        console.awaitText("tbody", second);
        assertThat(console.texts("tbody .id")).containsSubsequence(first, second);
        assertThat(console.texts("nav a")).containsExactly("Packing", "Orders", "Products");
        console.assertUsable();

        console.click(Console.row(first), "Slip");
        console.awaitText(".slip", MARKUP);
        console.assertUsable();
        String scanned = readBarcode();
        console.click("Back to packing");
        console.awaitFocus("scan");
        console.script("localStorage.setItem('orderflow-carrier', 'DHL')");
        console.press(scanned, Keys.ENTER);
        console.awaitFocus("trackingNumber");
        console.press(second.toUpperCase(Locale.ROOT), Keys.ENTER);
        console.awaitRefusal("That is the slip of order " + second);
        console.press("RR2", Keys.ENTER);

        console.awaitReport(first + " is shipped");
        console.awaitNone(Console.row(first));
        assertThat(client.get("/orders/" + first).path("shipment").toString()).contains("DHL", "RR2");
        console.awaitFocus("scan");
        console.press(scanned, Keys.ENTER);
        console.awaitText("[role=alert]", "is shipped. Do not pack it.");
    }

    @Test
    void aThousandProductsAreImportedPagedSearchedAndCountedByKeyboard(@TempDir Path folder) throws IOException {
        String rows = IntStream.range(0, 1_000)
                .mapToObj(n -> "a-%04d,Mug %d %s,9.99,USD,5\n".formatted(n, n, "W".repeat(n % 10 == 0 ? 180 : 1)))
                .collect(joining());
        Path file = Files.writeString(folder.resolve("catalog.csv"), "sku,name,price,currency,onHand\n" + rows);
        console.go("products");
        console.click("Import");
        console.awaitText("dialog", "Import products");
        console.driver.findElement(By.name("file")).sendKeys(file.toString());
        console.answer("Import");
        console.awaitReport("Imported 1,000 products");

        console.click("Next");
        console.awaitText("tbody", "a-0050");
        console.click("Previous");
        console.awaitText("tbody", "a-0000");
        console.tabTo("product");
        console.press("MUG 0990", Keys.ENTER);
        console.awaitRows("a-0990");
        console.tabTo("Count");
        console.press(Keys.ENTER);
        console.awaitFocus("onHand");
        console.press("3", Keys.ENTER);
        console.awaitReport("a-0990 has 3 on hand");
        console.awaitFocus("Count");
        console.assertUsable();

        console.click("Restock");
        console.loseNextReplyOf("/restock");
        console.search("quantity", "4");
        console.awaitRefusal("not known whether this was done");
        console.answer("Save");
        console.awaitReport("has 7 on hand");
        console.click("Edit");
        console.type("price", "7,50");
        console.answer("Save");
        console.awaitReport("7.50 USD with 7 on hand");
    }

    @Test
    void theDaysTakingsAreAddedUpAndExportedAndTheirBuyerIsErased(@TempDir Path downloads) throws IOException {
        client.stock("fan", "Fan", "1999", "JPY", 10);
        Cart cart = Cart.of("fan", 1).by("erased", "erased@example.com");
        String kept = paid(cart);
        client.ship(kept);
        client.cancel(paid(cart));
        client.awaitSettled();

        console.click("nav", "Today");
        console.awaitText(".takings", "Kept\n1999 JPY");
        console.awaitText(".takings", "Charged\n3998 JPY");
        console.assertUsable();
        WebElement day = console.driver.findElement(By.name("day"));
        console.script("arguments[0].value = '2020-01-01'; arguments[0].dispatchEvent(new Event('change'))", day);
        console.awaitText(".empty", "No money moved on this day");
        console.click("nav", "Today");
        console.awaitText(".takings", "Kept\n1999 JPY");
        assertThat(day.getDomProperty("value")).isGreaterThan("2020-01-01");

        console.saveDownloadsIn(downloads);
        console.click("nav", "Data");
        console.click("Export the ledger");
        console.awaitReport("is in your downloads");
        Wait.until("the file", () -> String.join(" ", downloads.toFile().list()).matches("ledger\\S+\\.csv"));
        assertThat(Files.readString(downloads.toFile().listFiles()[0].toPath())).contains(kept, "-1999");
        console.assertUsable();

        console.search("buyer", "erased@example.com");
        console.answer("Erase for good", "from 2 orders", kept);
        console.awaitReport("erased from 2 orders");
        assertThat(client.order(kept).email()).isEmpty();
    }

    @Test
    void aSampleThatWaitsForItsBuyerIsPaidOnTheSandboxsPage() {
        cart();
        console.click("Waits for the buyer");
        console.awaitText("dt", "Pay by");
        console.click("Open the sandbox");
        console.click("Approve");

        console.awaitText("tbody tr:first-child .badge", "paid");
    }

    private String readBarcode() throws Exception {
        byte[] picture = console.driver.findElement(By.className("barcode")).getScreenshotAs(OutputType.BYTES);
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(picture));
        int[] pixels = image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        var light = new RGBLuminanceSource(image.getWidth(), image.getHeight(), pixels);
        return new Code39Reader()
                .decode(new BinaryBitmap(new HybridBinarizer(light)))
                .getText();
    }
}
