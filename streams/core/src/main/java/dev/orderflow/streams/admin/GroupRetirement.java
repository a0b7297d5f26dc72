package dev.orderflow.streams.admin;

import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.streams.deadletter.DeadLetters;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.topology.Group;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.topology.StreamKeys;
import dev.orderflow.streams.topology.Topology;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes a group for good, so that trimming no longer waits for it. Whatever it has not finished is dropped. */
public final class GroupRetirement {
    private static final Script RETIRE = Script.load(GroupRetirement.class, "streams/retire-group");
    private static final int PAGE = 200;

    public enum Result {
        RETIRED,
        UNKNOWN,
        /** The topology lists it, so it would be created again. */
        LISTED,
        HAS_LIVE_CONSUMER
    }

    private final Redis redis;
    private final Topology topology;

    public GroupRetirement(Redis redis, Topology topology) {
        this.redis = redis;
        this.topology = topology;
    }

    /** If it is cut off, a second call finishes the work. */
    public Future<Result> retire(String group) {
        if (topology.group(group).isPresent()) {
            return succeededFuture(Result.LISTED);
        }
        return hasLiveConsumer(group)
                .compose(live -> live
                        ? succeededFuture(Result.HAS_LIVE_CONSUMER)
                        : discardDeadLetters(group, null)
                                .compose(discarded ->
                                        Futures.each(topology.partitions(), partition -> remove(group, partition)))
                                .map(found -> found.contains(true) ? Result.RETIRED : Result.UNKNOWN));
    }

    private Future<Boolean> hasLiveConsumer(String group) {
        return new StreamInspector(redis, topology)
                .inspect()
                .map(streams -> streams.stream()
                        .flatMap(stream -> stream.groups().stream())
                        .filter(report -> report.group().equals(group))
                        .flatMap(report -> report.consumers().stream())
                        .anyMatch(StreamReport.ConsumerReport::alive));
    }

    private Future<Void> discardDeadLetters(String group, @Nullable String after) {
        var letters = new DeadLetters(redis, topology);
        return letters.list(after, PAGE)
                .compose(page -> page.isEmpty()
                        ? succeededFuture()
                        : Futures.each(
                                        page.stream()
                                                .filter(letter -> letter.group().equals(group))
                                                .toList(),
                                        letter -> letters.discard(letter.id()))
                                .compose(discarded -> discardDeadLetters(
                                        group, page.get(page.size() - 1).id())));
    }

    private Future<Boolean> remove(String name, Partition partition) {
        // The name is a user's text. Braces in it would send these keys to another slot, and no such group has retries.
        var keyed = new Group(name.contains("{") ? "" : name, List.of());
        ScriptCall call = RETIRE.call()
                .key(StreamKeys.stream(keyed.retryStream(), partition))
                .key(StreamKeys.tally(keyed.retryStream(), partition))
                .key(StreamKeys.backoff(keyed, partition))
                .key(StreamKeys.scheduled(keyed, partition))
                .arg(name);
        topology.eventStreams()
                .forEach(stream ->
                        call.key(StreamKeys.stream(stream, partition)).key(StreamKeys.tally(stream, partition)));
        return redis.sendDurably(call).map(Response::toBoolean);
    }
}
