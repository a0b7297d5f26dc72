package dev.orderflow.launcher.up;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
    @Test
    void redisKeepsItsPortUntilAnotherProgramTakesIt(@TempDir Path path) throws IOException {
        DataFolder folder = DataFolder.lock(path);
        try (var unused = folder.lock().channel()) {
            int first = folder.redisPort();
            assertThat(folder.redisPort()).isEqualTo(first);

            try (var other = new ServerSocket(first, 1, InetAddress.getLoopbackAddress())) {
                int second = folder.redisPort();
                assertThat(second).isNotEqualTo(other.getLocalPort());
                assertThat(path.resolve("redis.port")).hasContent(String.valueOf(second));
            }

            folder.write("redis.port", "65536");
            assertThatThrownBy(folder::redisPort).hasMessageContaining("redis.port holds no port");
        }
    }
}
