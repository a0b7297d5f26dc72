package dev.orderflow.streams.repair;

import dev.orderflow.streams.redis.Digests;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Replies;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import dev.orderflow.streams.topology.Group;
import dev.orderflow.streams.topology.Partition;
import dev.orderflow.streams.topology.StreamKeys;
import dev.orderflow.streams.topology.Topology;
import io.netty.util.collection.LongObjectHashMap;
import io.vertx.redis.client.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The subjects, such as orders, for which a group has an unread or pending entry, a retry or a dead letter in one
 * partition. A scheduled entry counts once it is due.
 *
 * <p> It compares no times. A subject that is absent after a {@link #refresh} had no such entry from before
 * that refresh began; one that is present may have been finished since. Its methods block.
 */
public final class UnfinishedSubjects {
    /** Keeps the script that reads retries to some tens of milliseconds. Dead letters are read in pages of this size. */
    public static final int MAX_RETRIES = 5_000;

    /** About 12 MB of heap for each group. */
    public static final int MAX_SUBJECTS = 500_000;

    private static final Script UNFINISHED = Script.load(UnfinishedSubjects.class, "streams/list-unfinished");
    private static final Script SET_ASIDE = Script.load(UnfinishedSubjects.class, "streams/list-set-aside");

    private final Redis redis;
    private final Topology topology;
    private final Partition partition;
    private final String subjectField;
    private final Map<String, Map<String, String>> cursorsByStream = new HashMap<>();
    private final Map<String, LongObjectHashMap<Boolean>> digestsByGroup = new HashMap<>();
    private String deadLetterCursor = "0-0";
    private boolean tooManyRetries;
    private boolean awaitsResend;
    private Set<String> missingGroups = Set.of();

    /** Knows nothing until the first {@link #refresh}. */
    public UnfinishedSubjects(Redis redis, Topology topology, Partition partition, String subjectField) {
        this.redis = redis;
        this.topology = topology;
        this.partition = partition;
        this.subjectField = subjectField;
    }

    /** Entries leave a stream for the retries and dead letters and never return, so those are read last. */
    public void refresh() {
        for (String stream : topology.eventStreams()) {
            boolean more = true;
            while (more) {
                more = readPage(stream);
            }
        }
        refreshRetriesAndDeadLetters();
    }

    public boolean has(String group, String subject) {
        LongObjectHashMap<Boolean> digests = digestsByGroup.get(group);
        return digests != null && digests.containsKey(Digests.asLong(subject));
    }

    /** Includes groups that the topology does not list. */
    public boolean hasInAnyGroup(String subject) {
        return digestsByGroup.keySet().stream().anyMatch(group -> has(group, subject));
    }

    /** The groups that have the subject, also those that the topology does not list. */
    public List<String> groupsWith(String subject) {
        return digestsByGroup.keySet().stream()
                .filter(group -> has(group, subject))
                .sorted()
                .toList();
    }

    /** If not, there was too much to read, and a subject's absence proves nothing. */
    public boolean isComplete(String group) {
        return !tooManyRetries && !isFull(group);
    }

    public boolean isComplete() {
        return !tooManyRetries && digestsByGroup.keySet().stream().noneMatch(this::isFull);
    }

    /** Whether entries were removed by hand, and have still to be sent again. */
    public boolean awaitsResend() {
        return awaitsResend;
    }

    /** Groups that were destroyed by hand. Nothing is trimmed until they are created again or retired. */
    public Set<String> missingGroups() {
        return missingGroups;
    }

    private boolean readPage(String stream) {
        Map<String, String> cursors = cursorsByStream.computeIfAbsent(stream, first -> new HashMap<>());
        ScriptCall call =
                UNFINISHED.call().key(StreamKeys.stream(stream, partition)).arg(subjectField);
        cursors.forEach((group, id) -> call.arg(group).arg(id));
        boolean more = false;
        for (Response page : EventLoop.await(redis.send(call))) {
            String group = page.get(0).toString();
            cursors.put(group, page.get(1).toString());
            page.get(3).forEach(subject -> add(group, subject.toString()));
            more |= page.get(2).toBoolean() && !isFull(group);
        }
        return more;
    }

    /** The quick part of a refresh, which is enough for {@link #awaitsResend} and {@link #missingGroups}. */
    public void refreshRetriesAndDeadLetters() {
        boolean more = true;
        while (more) {
            more = readRetriesAndPageOfDeadLetters();
        }
    }

    private boolean readRetriesAndPageOfDeadLetters() {
        ScriptCall call = SET_ASIDE
                .call()
                .key(StreamKeys.losses(partition))
                .key(StreamKeys.deadLetters(partition))
                .arg(subjectField)
                .arg(MAX_RETRIES)
                .arg(deadLetterCursor)
                .arg(topology.eventStreams().size());
        topology.eventStreams()
                .forEach(name -> call.key(StreamKeys.stream(name, partition)).key(StreamKeys.tally(name, partition)));
        for (Group group : topology.groups()) {
            call.key(StreamKeys.stream(group.retryStream(), partition))
                    .key(StreamKeys.tally(group.retryStream(), partition))
                    .key(StreamKeys.backoff(group, partition))
                    .key(StreamKeys.scheduled(group, partition))
                    .arg(group.name());
        }
        Response reply = EventLoop.await(redis.send(call));
        awaitsResend = reply.get(0).toBoolean();
        missingGroups = new TreeSet<>(Replies.strings(reply.get(1)));
        Response found = reply.get(2);
        tooManyRetries = found == null;
        for (int i = 0; found != null && i < found.size(); i += 2) {
            add(found.get(i).toString(), found.get(i + 1).toString());
        }
        deadLetterCursor = reply.get(3).toString();
        return reply.get(4).toBoolean();
    }

    private void add(String group, String subject) {
        if (!isFull(group)) {
            digestsByGroup
                    .computeIfAbsent(group, first -> new LongObjectHashMap<>())
                    .put(Digests.asLong(subject), Boolean.TRUE);
        }
    }

    private boolean isFull(String group) {
        LongObjectHashMap<Boolean> digests = digestsByGroup.get(group);
        return digests != null && digests.size() >= MAX_SUBJECTS;
    }
}
