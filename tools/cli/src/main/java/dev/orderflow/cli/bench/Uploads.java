package dev.orderflow.cli.bench;

import dev.orderflow.launcher.Child;
import dev.orderflow.launcher.CommandException;
import dev.orderflow.launcher.Wait;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.resps.StreamEntry;

/** A backlog in the stream {@code uploads}, which an application turns into entries of {@code thumbs}. */
final class Uploads {
    /** No consumer runs while a script does, so a backlog of this size is whole when the clock starts. */
    private static final int AT_ONCE = 100_000;

    private static final Duration LOOK_EVERY = Duration.ofMillis(10);
    private static final int PAGE = 10_000;
    private static final String ADD =
            "for n = ARGV[1], ARGV[2] - 1 do redis.call('XADD', KEYS[1], '*', 'file', n .. '.png', 'width', '800') end";

    private final Jedis redis;
    private final Child app;
    private final int count;

    Uploads(Jedis redis, Child app, int count) {
        this.redis = redis;
        this.app = app;
        this.count = count;
    }

    void awaitConsumer() {
        Wait.until("the application to start", () -> isRunning() && redis.exists("uploads"));
    }

    /** One round. Gives the entries per second, from when they were there until the last was acknowledged. */
    double drain() {
        add(0);
        long start = System.nanoTime();
        for (int first = AT_ONCE; first < count; first += AT_ONCE) {
            add(first);
        }
        long results = 0;
        long progressAt = start;
        while (isRunning()
                && (results < count || redis.xpending("uploads", "thumbnailer").getTotal() > 0)) {
            Wait.pause(LOOK_EVERY);
            long before = results;
            results = redis.xlen("thumbs");
            progressAt = results > before ? System.nanoTime() : progressAt;
            if (System.nanoTime() - progressAt > Wait.PATIENCE.toNanos()) {
                throw new CommandException("The application is stuck after " + results + " results:\n" + app.log());
            }
        }
        double rate = count * 1e9 / (System.nanoTime() - start);
        requireOneResultForEach();
        redis.del("thumbs");
        redis.xtrim("uploads", 0, false);
        return rate;
    }

    private void add(int first) {
        redis.eval(ADD, 1, "uploads", Integer.toString(first), Integer.toString(Math.min(count, first + AT_ONCE)));
    }

    private void requireOneResultForEach() {
        var seen = new BitSet();
        List<StreamEntry> page = redis.xrange("thumbs", "-", "+", PAGE);
        while (!page.isEmpty()) {
            for (StreamEntry thumb : page) {
                String file = thumb.getFields().getOrDefault("file", "");
                seen.set(Integer.parseInt(file, "small-".length(), file.length() - ".png".length(), 10));
            }
            page = redis.xrange("thumbs", "(" + page.get(page.size() - 1).getID(), "+", PAGE);
        }
        if (seen.nextClearBit(0) != count || redis.xlen("thumbs") != count) {
            throw new CommandException("%d entries left %d results, of which %d differ."
                    .formatted(count, redis.xlen("thumbs"), seen.cardinality()));
        }
    }

    private boolean isRunning() {
        if (!app.isAlive()) {
            throw new CommandException("The application has ended:\n" + app.log());
        }
        return true;
    }
}
