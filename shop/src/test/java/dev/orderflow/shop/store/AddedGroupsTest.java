package dev.orderflow.shop.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.shop.orderstore.TestStore;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.topology.Group;
import dev.orderflow.testkit.TestRedis;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddedGroupsTest {
    private static final List<String> STREAMS = List.of(Streams.ORDERS);

    @AutoClose
    private final TestStore shop = new TestStore(TestRedis.shared().url());

    private final AddedGroups groups = new AddedGroups(shop.client);

    @BeforeEach
    void emptyRedis() {
        TestRedis.shared().flush();
    }

    @ParameterizedTest
    @ValueSource(ints = {-3, 3})
    void aGroupStartsAtRedisTimeWhateverItsWorkersClockSaysAndKeepsThatStart(int hoursWrong) {
        InstantSource wrong = InstantSource.offset(InstantSource.system(), Duration.ofHours(hoursWrong));
        Instant began = Instant.now();

        EventLoop.await(groups.register(new Group("new", STREAMS, wrong.instant()), wrong));
        Group registered = groups.list().get(0);
        assertThat(registered.since()).isBetween(began.minusSeconds(60), Instant.now());

        EventLoop.await(groups.register(new Group("new", STREAMS, wrong.instant()), wrong));
        EventLoop.await(groups.register(new Group("whole", STREAMS), wrong));
        assertThat(groups.list()).containsExactly(registered, new Group("whole", STREAMS));
    }
}
