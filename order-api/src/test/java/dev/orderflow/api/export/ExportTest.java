package dev.orderflow.api.export;

import static dev.orderflow.testkit.Patience.eventually;
import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderflow.api.ApiTest;
import dev.orderflow.api.OnTestRedis;
import dev.orderflow.launcher.Call;
import dev.orderflow.shop.domain.Charge;
import dev.orderflow.shop.domain.Money;
import dev.orderflow.shop.domain.Purchase;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Futures;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Command;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class ExportTest extends ApiTest {
    private static final String CSV = "text/csv";
    private static final String NDJSON = "application/x-ndjson";

    @Test
    void eachLineOfNdjsonIsTheOrderAsTheApiShowsIt() {
        String older = paid(place(cart().put("metadata", JsonObject.of("note", "two\nlines"))));
        String newer = place(cart());

        assertThat(export(NDJSON, "?userId=" + user).send().ok().body().lines().map(JsonObject::new))
                .containsExactly(order(newer), order(older));
    }

    @Test
    void csvHasEveryOrderOnceInTheOrderOfTheList() throws IOException {
        store(1_200, null);
        paid(place(cart()));

        for (String query : List.of("", "?status=paid")) {
            assertThat(csv(query)).extracting(row -> row.get("id")).isEqualTo(listed("/orders" + query, 500, "id"));
        }
    }

    @Test
    void cellsStayTextAndAmountsStayNumbers() throws IOException {
        var discount = JsonArray.of(JsonObject.of("label", "Coupon", "amount", "-5"));
        String id = paid(place(cart().put("email", "+ada@example.com").put("adjustments", discount)));
        var shipment = JsonObject.of("carrier", "=SUM(1,\"2\")", "trackingNumber", "RR;@A1");
        json(shop().body(shipment.encode()).post("/orders/" + id + "/ship"), 200);

        assertThat(csv("?userId=" + user).get(0).toMap())
                .containsAllEntriesOf(Map.of(
                        "email",
                        "'+ada@example.com",
                        "carrier",
                        "'=SUM(1,\"2\")",
                        "trackingNumber",
                        "RR;'@A1",
                        "items",
                        sku + ":2",
                        "adjustments",
                        "-5.00",
                        "total",
                        "15.00",
                        "paymentStatus",
                        "captured"));
    }

    @Test
    void needsTheAdminKeyAndAValidFilter() {
        assertProblem(given().accept(CSV).get("/orders"), 401, "key");
        assertProblem(shop().accept(CSV).get("/orders"), 403, "admin key");
        assertProblem(shop().accept(NDJSON).get("/orders"), 403, "admin key");
        assertProblem(admin().accept(CSV).get("/orders?status=lost"), 400, "status");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "*/*|application/json",
                "text/csv;q=0.5, application/json|application/json",
                "application/json;q=0.5, text/csv; charset=utf-8|text/csv"
            })
    void answersInTheTypeThatIsPreferred(String accept, String type) {
        assertThat(export(accept, "?userId=" + user).send().ok().header("Content-Type"))
                .startsWith(type);
    }

    @Test
    void csvBeginsWithTheMarkThatTellsExcelItsEncoding() {
        json(
                shop().body(cart().put("email", "åsa.öberg@example.com")
                                .toBuffer()
                                .getBytes())
                        .post("/orders"),
                202);

        assertThat(export(CSV, "?userId=" + user).send().ok().body())
                .startsWith("\uFEFFid,")
                .contains("åsa.öberg");
    }

    @Test
    void aFailureMidwayIsNotTakenForTheEnd() throws IOException {
        List<String> ids = store(200, JsonObject.of("note", "x".repeat(100_000)).encode());
        try (Socket socket = beginExportAndStall();
                InputStream csv = export(CSV, "?userId=" + user)
                        .send(BodyHandlers.ofInputStream())
                        .body()) {
            redis(Command.ACL, "SETUSER", "default", "-hgetall");

            assertThat(socket.getInputStream().readAllBytes())
                    .asString(UTF_8)
                    .endsWith("incomplete. Request it again.\"}\n\r\n");
            assertThatThrownBy(csv::readAllBytes).isInstanceOf(IOException.class);
        } finally {
            redis(Command.ACL, "SETUSER", "default", "+@all");
            ids.forEach(id -> redis(Command.HDEL, orderKey(id), "metadata"));
        }
    }

    /** The export is far larger than the sockets' buffers, so it would end at once if it did not wait for its client. */
    @Test
    void waitsForSlowClientsAndFreesTheSlotOfOneThatLeaves() throws IOException {
        List<String> ids = store(130, JsonObject.of("note", "x".repeat(100_000)).encode());
        List<Socket> stalled = new ArrayList<>();
        try {
            for (int i = 0; i < 4; i++) {
                stalled.add(beginExportAndStall());
            }
            assertThat(export(CSV, "?userId=nobody").send().expect(503).body()).contains("4 exports are running");

            stalled.get(0).close();
            eventually().until(() -> export(CSV, "?userId=nobody").send().isOk());
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
            ids.forEach(id -> redis(Command.HDEL, orderKey(id), "metadata"));
        }
    }

    private Socket beginExportAndStall() throws IOException {
        var socket = new Socket();
        socket.setReceiveBufferSize(32_768);
        socket.setSoTimeout(60_000);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), RestAssured.port));
        String request = "GET /orders?userId=" + user + " HTTP/1.1\r\nHost: shop\r\nAccept: " + NDJSON
                + "\r\nAuthorization: Bearer " + OnTestRedis.ADMIN_KEY + "\r\n\r\n";
        socket.getOutputStream().write(request.getBytes(UTF_8));
        assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 200");
        return socket;
    }

    /** Quicker than HTTP, and free of its limits. */
    private List<String> store(int count, String metadata) {
        var price = new Money(100, "USD");
        var purchase = new Purchase(
                user,
                "ada@example.com",
                List.of(new Purchase.Item(sku, "Pen", 1, price)),
                List.of(),
                List.of(),
                new Charge(price, "pm_card_visa", null),
                Map.of(),
                metadata,
                null,
                null);
        List<String> ids = IntStream.range(0, count)
                .mapToObj(n -> store.orderIdFor(user + n))
                .toList();
        EventLoop.await(Futures.each(ids, id -> orders.place(id, purchase, "", null)));
        return ids;
    }

    private static List<CSVRecord> csv(String query) throws IOException {
        var text = new StringReader(export(CSV, query).send().ok().body().substring(1));
        return CSVFormat.RFC4180.builder().setHeader().get().parse(text).getRecords();
    }

    private static Call export(String type, String query) {
        return call("GET", "/orders" + query).header("Accept", type);
    }
}
