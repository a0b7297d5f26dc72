package dev.orderflow.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderflow.streams.TemporaryFailure;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.webhook.EndpointClient.Answer;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Against an endpoint whose every byte the test writes. */
@Timeout(value = 50, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EndpointClientTest {
    @AutoClose
    private final ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());

    @AutoClose
    private Socket connection;

    @AutoClose
    private final Vertx vertx = Vertx.vertx();

    private CompletableFuture<Answer> answer;

    EndpointClientTest() throws IOException {}

    @Test
    void anEndpointThatNeverAnswersIsHungUpOn() throws IOException {
        post("http", "3s");

        assertFails("did not answer within 3 s");
        assertThat(new String(connection.getInputStream().readAllBytes(), UTF_8))
                .endsWith("{}");
    }

    @Test
    void aBodyThatNeverEndsIsCutOffAndTheStatusCounts() throws IOException {
        post("http", "60s");
        write("HTTP/1.1 200 OK\r\nContent-Length: 999999999999\r\n\r\n");

        assertThatThrownBy(() -> {
                    for (int megabytes = 0; megabytes < 100; megabytes++) {
                        connection.getOutputStream().write(new byte[1 << 20]);
                    }
                })
                .isInstanceOf(SocketException.class);
        assertThat(answer.join().status()).isEqualTo(200);
    }

    @Test
    void aBodyThatStallsIsCutOffAndTheStatusCounts() throws IOException {
        post("http", "60s");
        write("HTTP/1.1 200 OK\r\nContent-Length: 10\r\n\r\nok");

        assertThat(answer.join().status()).isEqualTo(200);
        assertThat(connection.getInputStream().readAllBytes()).isNotEmpty();
    }

    @Test
    void aHeadThatNeverEndsIsCutOff() throws IOException {
        post("http", "60s");
        write("HTTP/1.1 200 OK\r\n");

        assertThatThrownBy(() -> {
                    for (int header = 0; header < 10_000; header++) {
                        write("X-" + header + ": " + "x".repeat(10_000) + "\r\n");
                    }
                })
                .isInstanceOf(SocketException.class);
        assertFails("did not answer in HTTP");
    }

    @Test
    void aRedirectIsNotFollowed() throws IOException {
        post("http", "60s");
        write("HTTP/1.1 307 Temporary Redirect\r\nLocation: /other\r\nContent-Length: 0\r\n\r\n");

        assertThat(answer.join()).isEqualTo(new Answer(307, Duration.ZERO));
    }

    @Test
    void retryAfterMayBeADate() throws IOException {
        post("http", "60s");
        String date = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                ZonedDateTime.now(ZoneOffset.UTC).plusHours(2));
        write("HTTP/1.1 503 Busy\r\nRetry-After: " + date + "\r\nContent-Length: 0\r\n\r\n");

        assertThat(answer.join().retryAfter()).isBetween(Duration.ofMinutes(119), Duration.ofMinutes(120));
    }

    @Test
    void aReplyThatIsNotHttpIsNotQuoted() throws IOException {
        post("http", "60s");
        write("What is /hidden?\r\n\r\n");

        assertFails("did not answer in HTTP");
    }

    @Test
    void anEndpointWithoutTlsGetsNothingReadable() throws IOException {
        post("https", "60s");
        write("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n");

        assertFails("failed at TLS");
    }

    private void post(String scheme, String timeout) throws IOException {
        Endpoint endpoint = EndpointSettings.read(Map.of(
                        "ORDERFLOW_WEBHOOKS_A_URL", scheme + "://127.0.0.1:" + server.getLocalPort() + "/hidden",
                        "ORDERFLOW_WEBHOOKS_A_SECRET", "whsec_" + "A".repeat(32),
                        "ORDERFLOW_WEBHOOKS_A_TIMEOUT", timeout))
                .get(0);
        var client = new EndpointClient(vertx, endpoint);
        answer = new EventLoop(vertx)
                .call(() -> client.post(new Message("id", "{}")))
                .toCompletionStage()
                .toCompletableFuture();
        connection = server.accept();
        assertThat(connection.getInputStream().read()).isNotNegative();
    }

    private void write(String text) throws IOException {
        connection.getOutputStream().write(text.getBytes(UTF_8));
    }

    private void assertFails(String why) {
        assertThatThrownBy(answer::join)
                .cause()
                .isInstanceOf(TemporaryFailure.class)
                .hasMessageContaining(why)
                .hasMessageNotContaining("hidden")
                .hasNoCause();
    }
}
