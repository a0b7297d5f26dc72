package dev.orderflow.streams.deadletter;

import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.streams.entry.EntryAddress;
import dev.orderflow.streams.entry.EntryIds;
import dev.orderflow.streams.entry.EntrySize;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.topology.Group;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.topology.StreamKeys;
import dev.orderflow.streams.topology.Topology;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists, replays and discards dead letters. */
public final class DeadLetters {
    private static final Script LIST = Script.load(DeadLetters.class, "streams/list-dead-letters");
    private static final Script REPLAY = Script.load(DeadLetters.class, "streams/replay-dead-letter");

    private final Redis redis;
    private final Topology topology;

    public DeadLetters(Redis redis, Topology topology) {
        this.redis = redis;
        this.topology = topology;
    }

    public boolean isId(String id) {
        return parse(id).isPresent();
    }

    /** Newest first, starting after the one with the given id. */
    public Future<List<DeadLetter>> list(@Nullable String after, int limit) {
        Optional<EntryAddress> cursor = Optional.ofNullable(after).flatMap(this::parse);
        return Futures.each(topology.partitions(), partition -> {
                    String from = cursor.map(last -> last.before(partition)).orElse("+");
                    return read(partition, from, "-", limit);
                })
                .map(pages -> pages.stream()
                        .flatMap(List::stream)
                        .sorted(Comparator.comparing(
                                (DeadLetter letter) -> parse(letter.id()).orElseThrow(), EntryAddress.ORDER.reversed()))
                        .limit(limit)
                        .toList());
    }

    /** Those of a partition's newest dead letters whose payload has this value in this field. */
    public Future<List<DeadLetter>> about(Partition partition, String field, String value, int amongNewest) {
        return read(
                partition,
                listing(partition, "+", "-", amongNewest, EntrySize.SHOWN_BYTES)
                        .arg(field)
                        .arg(value));
    }

    public Future<Long> count() {
        return Futures.each(topology.partitions(), partition -> {
                    String key = StreamKeys.deadLetters(partition);
                    return redis.send(key, Request.cmd(Command.XLEN).arg(key));
                })
                .map(lengths -> lengths.stream().mapToLong(Response::toLong).sum());
    }

    public Future<Optional<DeadLetter>> find(String id) {
        return parse(id)
                .map(found -> read(found.partition(), found.entryId(), found.entryId(), 1)
                        .map(letters -> letters.stream().findFirst()))
                .orElse(succeededFuture(Optional.empty()));
    }

    /** False if there is no such dead letter, as when it has been replayed already. */
    public Future<Boolean> replay(String id) {
        return find(id).compose(found ->
                found.map(letter -> replay(parse(id).orElseThrow(), letter)).orElse(succeededFuture(false)));
    }

    /** False if there is no such dead letter. */
    public Future<Boolean> discard(String id) {
        return parse(id)
                .map(found -> {
                    String key = StreamKeys.deadLetters(found.partition());
                    return redis.sendDurably(
                                    key, Request.cmd(Command.XDEL).arg(key).arg(found.entryId()))
                            .map(Response::toBoolean);
                })
                .orElse(succeededFuture(false));
    }

    private Future<Boolean> replay(EntryAddress id, DeadLetter letter) {
        String retries = new Group(letter.group(), List.of()).retryStream();
        return redis.sendDurably(REPLAY.call()
                        .key(StreamKeys.deadLetters(id.partition()))
                        .key(StreamKeys.stream(retries, id.partition()))
                        .key(StreamKeys.tally(retries, id.partition()))
                        .arg(id.entryId()))
                .map(Response::toBoolean);
    }

    private Future<List<DeadLetter>> read(Partition partition, String newest, String oldest, int limit) {
        int mostBytes = EntrySize.shareOfPage(limit, topology.partitions().size());
        return read(partition, listing(partition, newest, oldest, limit, mostBytes));
    }

    private Future<List<DeadLetter>> read(Partition partition, ScriptCall listing) {
        return redis.send(listing).map(entries -> Replies.list(entries, entry -> decode(partition, entry)));
    }

    private static ScriptCall listing(Partition partition, String newest, String oldest, int limit, int mostBytes) {
        return LIST.call()
                .key(StreamKeys.deadLetters(partition))
                .arg(newest)
                .arg(oldest)
                .arg(limit)
                .arg(mostBytes);
    }

    private static DeadLetter decode(Partition partition, Response entry) {
        String id = entry.get(0).toString();
        Map<String, String> fields = Replies.fields(entry.get(1));

        return new DeadLetter(
                new EntryAddress(id, partition).toString(),
                EntryIds.timeOf(id),
                fields.getOrDefault("group", ""),
                fields.getOrDefault("stream", ""),
                fields.getOrDefault("entryId", ""),
                Integer.parseInt(fields.getOrDefault("attempts", "0")),
                fields.getOrDefault("cause", ""),
                Replies.fields(entry.get(2)));
    }

    private Optional<EntryAddress> parse(String id) {
        return EntryAddress.parse(id, topology);
    }
}
