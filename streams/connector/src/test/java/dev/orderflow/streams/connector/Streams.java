package dev.orderflow.streams.connector;

import static dev.orderflow.testkit.Patience.eventually;

import dev.orderflow.testkit.TestRedis;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.ConfigProvider;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.resps.StreamGroupInfo;

/** The test application's Redis, as another program sees it. Each test has streams of its own. */
final class Streams implements AutoCloseable {
    public static final class Server implements QuarkusTestResourceLifecycleManager {
        @Override
        public Map<String, String> start() {
            return Map.of("quarkus.redis.hosts", TestRedis.shared().url());
        }

        @Override
        public void stop() {}
    }

    final Jedis redis =
            new Jedis(URI.create(ConfigProvider.getConfig().getValue("quarkus.redis.hosts", String.class)), 30_000);

    /** In one transaction, so that a consumer finds them all at once. */
    void add(String stream, String... names) {
        try (var transaction = redis.multi()) {
            for (String name : names) {
                transaction.xadd(stream, StreamEntryID.NEW_ENTRY, Map.of("name", name));
            }
            transaction.exec();
        }
    }

    List<String> values(String stream, String field) {
        return redis.xrange(stream, "-", "+").stream()
                .map(entry -> entry.getFields().get(field))
                .toList();
    }

    List<String> names(String stream) {
        return values(stream, "name");
    }

    List<String> deadLetterCauses(String stream) {
        return values("dead-letters:{" + stream + "}", "cause");
    }

    StreamGroupInfo group(String stream) {
        eventually().ignoreExceptions().until(() -> !redis.xinfoGroups(stream).isEmpty());
        return redis.xinfoGroups(stream).get(0);
    }

    /** Every entry has been read and acknowledged. */
    void awaitFinished(String stream) {
        eventually().alias(stream).until(() -> {
            StreamGroupInfo group = group(stream);
            return group.getPending() == 0
                    && group.getLastDeliveredId()
                            .equals(redis.xinfoStream(stream).getLastGeneratedId());
        });
    }

    @Override
    public void close() {
        redis.close();
    }
}
