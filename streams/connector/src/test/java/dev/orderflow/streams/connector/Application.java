package dev.orderflow.streams.connector;

import dev.orderflow.streams.EntryContext;
import io.opentelemetry.api.trace.Span;
import io.quarkus.redis.client.RedisOptionsCustomizer;
import io.smallrye.mutiny.Multi;
import io.smallrye.reactive.messaging.annotations.Blocking;
import io.smallrye.reactive.messaging.annotations.Broadcast;
import io.vertx.redis.client.RedisOptions;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.Outgoing;

/** The methods of {@link ChannelsTest} and {@link RefusalsTest}. */
@Singleton
public class Application implements RedisOptionsCustomizer {
    public record Upload(String file, int width) {}

    public record Thumb(String file, String trace) {}

    /** Each call, as its stream, its job and its attempt. */
    private final List<String> calls = new CopyOnWriteArrayList<>();

    /** A call that waits takes one permit. */
    final Semaphore proceed = new Semaphore(0);

    volatile RedisOptions clientOptions;

    @Override
    public void customize(String client, RedisOptions options) {
        clientOptions = options;
    }

    List<String> calls(String stream) {
        return calls.stream()
                .filter(call -> call.startsWith(stream + " "))
                .map(call -> call.substring(stream.length() + 1))
                .toList();
    }

    @Incoming("uploads")
    @Outgoing("thumbs")
    Thumb shrink(Upload upload) {
        return new Thumb(
                "small-" + upload.file(), Span.current().getSpanContext().getTraceId());
    }

    @Incoming("slow")
    @Blocking
    void slow(Job job, EntryContext context) throws InterruptedException {
        note(job, context);
        Thread.sleep(1_000);
    }

    /** Quarkus merges two channels through a buffer, which asks for many messages at once. */
    @Incoming("merged")
    @Incoming("merged-too")
    void merged(Job job, EntryContext context) throws InterruptedException {
        slow(job, context);
    }

    @Incoming("hanging")
    void hanging(Job job, EntryContext context) {
        note(job, context);
        if (job.name().equals("hangs") && context.attempt() == 1) {
            proceed.acquireUninterruptibly();
        }
    }

    @Incoming("side-by-side")
    @Blocking(ordered = false)
    void sideBySide(Job job, EntryContext context) {
        note(job, context);
        proceed.acquireUninterruptibly();
    }

    @Incoming("copies")
    void copies(Job job, EntryContext context) {
        sideBySide(job, context);
    }

    @Incoming("draining")
    @Outgoing("drained")
    Job draining(Job job, EntryContext context) {
        sideBySide(job, context);
        return job;
    }

    @Incoming("unfit")
    @Outgoing("unfit-out")
    Multi<Object> unfit(Job job) {
        return job.name().equals("text")
                ? Multi.createFrom().item("text")
                : Multi.createBy().repeating().<Object>supplier(() -> job).indefinitely();
    }

    @Outgoing("counted")
    Multi<Job> count() {
        return Multi.createFrom().range(0, 1_000).map(number -> new Job("" + number));
    }

    @Outgoing("no-text")
    Multi<String> noText() {
        return Multi.createFrom().empty();
    }

    @Incoming("no-text")
    @Outgoing("still-no-text")
    Multi<String> losesEntries(Multi<String> texts) {
        return texts;
    }

    @Incoming("still-no-text")
    @Acknowledgment(Acknowledgment.Strategy.PRE_PROCESSING)
    void acceptsLoss(String text) {}

    @Outgoing("no-number")
    Multi<Integer> noNumber() {
        return Multi.createFrom().empty();
    }

    @Incoming("no-number")
    @Outgoing("still-no-number")
    @Broadcast
    Message<Integer> wrapsItsResult(Integer number) {
        return Message.of(number);
    }

    @Incoming("still-no-number")
    void ignoresNumbers(Integer number) {}

    private void note(Job job, EntryContext context) {
        calls.add(context.stream() + " " + job.name() + " " + context.attempt());
    }
}
