package peer;

import java.time.Duration;
import java.util.Map;
import org.springframework.boot.CommandLineRunner;
import org.springframework.data.redis.connection.stream.Consumer;
import org.springframework.data.redis.connection.stream.MapRecord;
import org.springframework.data.redis.connection.stream.ReadOffset;
import org.springframework.data.redis.connection.stream.StreamOffset;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.stream.StreamMessageListenerContainer;
import org.springframework.data.redis.stream.StreamMessageListenerContainer.StreamMessageListenerContainerOptions;
import org.springframework.data.redis.stream.StreamMessageListenerContainer.StreamReadRequest;
import org.springframework.stereotype.Component;

/** The job of examples/image-resizer on a listener container. Usage: java -jar peer.jar resizer */
@Component
class Resizer implements CommandLineRunner {
    private static final String GROUP = "thumbnailer";
    private static final int CONSUMERS = Integer.getInteger("consumers", 64);

    private final StringRedisTemplate redis;

    Resizer(StringRedisTemplate redis) {
        this.redis = redis;
    }

    @Override
    public void run(String... args) {
        if (!args[0].equals("resizer")) {
            return;
        }
        redis.opsForStream().createGroup("uploads", ReadOffset.from("0"), GROUP);
        var options = StreamMessageListenerContainerOptions.builder()
                .batchSize(100)
                .pollTimeout(Duration.ofSeconds(1))
                .build();
        var container = StreamMessageListenerContainer.create(redis.getRequiredConnectionFactory(), options);
        for (int i = 0; i < CONSUMERS; i++) {
            var request = StreamReadRequest.builder(StreamOffset.create("uploads", ReadOffset.lastConsumed()))
                    .consumer(Consumer.from(GROUP, "c" + i))
                    .autoAcknowledge(false)
                    .cancelOnError(failure -> false)
                    .build();
            container.register(request, this::shrink);
        }
        container.start();
    }

    /** It acknowledges last, so a crash can repeat a result but not lose one. */
    private void shrink(MapRecord<String, String, String> upload) {
        int width = Math.min(Integer.parseInt(upload.getValue().get("width")), 200);
        String file = "small-" + upload.getValue().get("file");
        redis.opsForStream().add("thumbs", Map.of("file", file, "width", Integer.toString(width)));
        redis.opsForStream().acknowledge(GROUP, upload);
    }
}
