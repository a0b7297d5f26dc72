package dev.orderflow.api.catalog;

import static dev.orderflow.testkit.Patience.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.api.ApiTest;
import dev.orderflow.rig.RedisKeys;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Command;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these files, SKU stands for the test's own product. */
@QuarkusTest
class CatalogImportTest extends ApiTest {
    private static final String HEADER = "sku,name,price,currency,stock\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + "SKU,\"Café, 1 kg\",1234.50,EUR,2000",
                "\uFEFF\"sku\",name,price,currency,stock\r\nSKU,\"Café, 1 kg\",1234.5,EUR,2000\r\n",
                "sku;name;price;currency;stock\rSKU;Café, 1 kg;1.234,50;EUR;2.000\r",
                "sep=;\nsku;name;price;currency;stock;;\nSKU;Café, 1 kg;1\u202f234,50\u00a0€;eur;2 000;;\n",
                "Stock\tCURRENCY\t Price \tName\tSku\n2000.0\tEUR\t1'234.50\tCafé, 1 kg\tSKU\n",
                "Spring \"25\" prices,,\n,,\n\n" + HEADER
                        + ",,,,\nSKU , \"Café,\n1 kg\",\"€1,234.50\",EUR,\"2,000\"\n\n,,,,\n"
            })
    void everyFormOfAFileLoadsTheSame(String file) {
        assertThat(json(upload(file), 200).getInteger("imported")).isEqualTo(1);

        assertThat(product(sku).getMap())
                .containsAllEntriesOf(
                        Map.of("name", "Café, 1 kg", "price", "1234.50", "currency", "EUR", "stock", 2000));
    }

    @Test
    void withoutAStockCellTheCountStays() {
        JsonObject result = json(
                admin().contentType("text/csv")
                        .body("sku,name,Units in stock,price,currency\n" + sku + ",Pen,5,2,USD")
                        .post("/products?counts=keep"),
                200);
        json(upload(HEADER + "SKU,Pen,3,USD,\nSKU-new,Ink,4,USD"), 200);

        assertThat(result.getJsonArray("ignoredColumns")).containsExactly("units in stock");
        assertThat(product(sku).getMap()).containsEntry("price", "3.00").containsEntry("stock", 100);
        assertThat(product(sku + "-new").getInteger("stock")).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,name,price,Qty",
                "Item code,Title,Unit price,Quantity",
                "sku,Product_Name,price,On hand",
                "sku,name,price,Stock level"
            })
    void commonColumnNamesAreUnderstood(String header) {
        json(uploadInEuros(header + "\nSKU,Ink,3,5"), 200);

        assertThat(product(sku).getMap())
                .containsAllEntriesOf(Map.of("name", "Ink", "price", "3.00", "currency", "EUR", "onHand", 5));
    }

    @Test
    void theFilesOwnColumnsComeFirst() {
        JsonObject result = json(uploadInEuros("sku,name,price,currency,stock,qty\nSKU,Ink,3,USD,5,12"), 200);

        assertThat(result.getJsonArray("ignoredColumns")).containsExactly("qty");
        assertThat(product(sku).getMap()).containsEntry("currency", "USD").containsEntry("onHand", 5);
        assertProblem(upload("sku,name,price\nSKU,Ink,3"), 400, "?currency=EUR");
        assertProblem(admin().contentType("text/csv").body(HEADER).post("/products?currency=euro"), 400, "currency");
    }

    @Test
    void aShopifyExportLoads() {
        JsonObject result = json(uploadInEuros("""
                Handle,Title,Published,Option1 Value,Option2 Value,Variant Sku,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,Image Src,Status
                SKU,Cap,true,Small,Navy Blue,,shopify,4,deny,9.50,a.jpg,active
                SKU,,,Large,Red,'SKU-L,shopify,-2,deny,11,,
                SKU,,,,,,,,,,b.jpg,
                SKU-map,Map,true,Default Title,,,,1,deny,2,,draft
                """), 200);

        assertThat(result.getJsonArray("skipped").getJsonObject(0).getMap())
                .containsEntry("rows", 1)
                .containsEntry("reason", "It only adds an image to a product.");
        assertThat(summary("-small-navy-blue")).containsExactly("Cap - Small / Navy Blue", "9.50", 4, true, true);
        assertThat(summary("-L")).containsExactly("Cap - Large / Red", "11.00", 0, true, true);
        assertThat(summary("-map")).containsExactly("Map", "2.00", 0, false, false);
    }

    @Test
    void aWooCommerceExportLoads() {
        Response reply = uploadInEuros("""
                ID,Type,Sku,Name,Published,Date sale price starts,Date sale price ends,In stock?,Stock,Sale price,Regular price
                1,variable,SKU-cap,Cap,1,,,1,,,
                2,variation,SKU-red,Cap - Red,1,,,1,6,8,10
                3,"simple, virtual",SKU-map,Map,1,2001-01-01 0:00:00,2001-02-01 23:59:59,1,,1,2
                4,simple,SKU-mug,Mug,-1,2999-01-01,,0,'-1,4,5
                5,external,SKU-x,Book,1,,,1,,,30
                6,variable,SKU-hat,Hat,1,,,1,,,
                """);

        assertThat(json(reply, 200).getInteger("imported")).isEqualTo(3);
        assertThat(reply.jsonPath().getList("skipped.rows")).containsExactly(2, 1);
        assertThat(summary("-red")).containsExactly("Cap - Red", "8.00", 6, true, true);
        assertThat(summary("-map")).containsExactly("Map", "2.00", 0, true, false);
        assertThat(summary("-mug")).containsExactly("Mug", "5.00", 0, false, true);
    }

    @Test
    void listsEachFaultByLineAndColumnAndImportsNothing() {
        Response reply =
                upload("Title\n" + HEADER + "SKU,\"Two\nlines\",1.00,USD,1\n\nb,,x,USD,1\nSKU,Pen,1,XXX,1.5\n");

        assertProblem(reply, 400, "Line 6: name is empty");
        assertThat(reply.jsonPath().getList("errors.line")).containsExactly(6, 6, 7, 7, 7);
        assertThat(reply.jsonPath().getList("errors.column"))
                .containsExactly("name", "price", "sku", "currency", "stock");
        assertThat(product(sku).getString("price")).isEqualTo("10.00");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SKU,Pen,"1,200",USD,5     | price '1,200' is ambiguous: it could mean 1200 or 1.2
            SKU,Pen,3,USD,5.000       | stock '5.000' is ambiguous
            SKU,Pen,1.234,USD,5.0     | too many decimals
            SKU,Pen,1.2E+3,USD,5      | has an exponent
            SKU,Pen,£5,USD,5          | not in the row's currency
            SKU,Pen,$5,EUR,5          | not in the row's currency
            SKU,Pen,-5,USD,5          | must not be negative
            SKU,Pen,1,50,USD,5        | more cells than the header
            SKU,"Pen,1,USD,5          | never closed
            4.00638E+12,Pen,1,USD,5   | a spreadsheet has rounded
            """)
    void namesWhatIsWrongWithARow(String row, String cause) {
        assertProblem(upload(HEADER + row), 400, "Line 2", cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "SKU-b,Ink,USD,4,7\n"})
    void aSplitPriceIsRefusedThoughItPushesOutOnlyAnEmptyCell(String otherRows) {
        Response reply = upload("sku,name,currency,price,stock\nSKU,TV,USD,1,200,\n" + otherRows);

        assertProblem(reply, 400, "Line 2", "more cells than the header");
    }

    @Test
    void rowsThatAreAllPaddedAlikeLoad() {
        assertThat(json(upload(HEADER + "SKU,Pen,3,USD,5,\nSKU-b,Ink,4,USD,,\n"), 200)
                        .getInteger("imported"))
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SGD", "CLP", "COP", "ARS"})
    void aPriceMayHaveTheSymbolThatItsCurrencyHasAtHome(String currency) {
        json(upload(HEADER + "SKU,Pen,$19," + currency + ",5"), 200);

        assertThat(product(sku).getString("price")).matches("19(\\.00)?");
    }

    @Test
    void namesWhatIsWrongWithTheFile() {
        assertProblem(upload("sku;label;price;currency\na;b;1;USD"), 400, "Line 1", "name is missing");
        assertProblem(upload("sku,name,price,Price,currency\na,b,1,2,USD"), 400, "price is there twice");
        assertProblem(upload("a,b,1,USD"), 400, "no header");
        assertProblem(upload(HEADER), 400, "no products");
        assertProblem(upload(HEADER + "a," + ",".repeat(300_000)), 400, "Line 2", "over 262144 characters");
        assertProblem(upload(HEADER + "a\n".repeat(CatalogImport.MAX_ROWS + 1)), 413, "Split it");
    }

    @Test
    void saysWhenTheTextIsNotUtf8() {
        String file = HEADER + "a,Tea,1,EUR,1\nb,Café,1,EUR,1\n";

        assertProblem(upload(file.getBytes(ISO_8859_1)), 400, "Line 3", "not UTF-8");
        assertProblem(upload(file.getBytes(UTF_16)), 400, "Line 1", "not UTF-8");
    }

    @Test
    void stopsListingFaultsAtAHundred() {
        assertThat(json(upload(HEADER + "a,,1,USD,1\n".repeat(500)), 400).getJsonArray("errors"))
                .hasSize(100);
    }

    @Test
    void aConflictOnTheLastOfManyRowsImportsNoneOfThem() {
        redis(Command.HSET, RedisKeys.COUNTS, sku, "100 4 0");
        String rows = IntStream.range(0, 2_000)
                .mapToObj(n -> "SKU-" + n + ",Pen,1,USD," + n + "\n")
                .collect(joining());

        assertProblem(upload(HEADER + rows + "SKU,Pen,1,USD,3"), 409, "Line 2002", "at least 4");
        assertProblem(shop().get("/products/" + sku + "-0"), 404, "no product");

        assertThat(json(upload(HEADER + rows), 200).getInteger("imported")).isEqualTo(2_000);
        assertThat(product(sku + "-1999").getInteger("stock")).isEqualTo(1_999);
        eventually()
                .untilAsserted(() -> assertThat(redis(Command.KEYS, "upload:*")).isEmpty());
    }

    @Test
    void aFileStopsTheCountingOfAProductOnlyOnPurpose() {
        String file = "sku,name,price,currency,stock,tracked\n" + sku + ",Pen,12,USD,,false";

        assertProblem(upload(file), 409, "never be out of stock");
        json(admin().contentType("text/csv").body(file).post("/products?counts=keep"), 200);
        assertThat(product(sku).getBoolean("tracked")).isTrue();
        json(admin().contentType("text/csv").body(file).post("/products?counts=replace"), 200);
        assertThat(product(sku).getBoolean("tracked")).isFalse();
    }

    @Test
    void aSaleWhoseDatesASpreadsheetHasRewrittenIsSkippedWithItsReason() {
        String file = """
                ID,Type,sku,Name,In stock?,Date sale price ends,Sale price,Regular price
                1,simple,SKU-a,Tea,1,31.01.2020,1,9
                2,simple,SKU-b,Tea,1,2020-01-31,1,9
                """;

        assertThat(json(uploadInEuros(file), 200).encode()).contains("dates do not read like");
        assertThat(product(sku + "-b").getString("price")).isEqualTo("9.00");
        assertProblem(shop().get("/products/" + sku + "-a"), 404, "no product");
    }

    private List<Object> summary(String suffix) {
        return Stream.of("name", "price", "onHand", "active", "tracked")
                .map(product(sku + suffix)::getValue)
                .toList();
    }

    private Response uploadInEuros(String file) {
        return admin().contentType("text/csv")
                .body(file.replace("SKU", sku).getBytes(UTF_8))
                .post("/products?currency=EUR");
    }

    private Response upload(String file) {
        return upload(file.replace("SKU", sku).getBytes(UTF_8));
    }

    private static Response upload(byte[] file) {
        return admin().contentType("text/csv").body(file).post("/products");
    }
}
