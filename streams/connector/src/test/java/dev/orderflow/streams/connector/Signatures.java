package dev.orderflow.streams.connector;

import dev.orderflow.streams.EntryContext;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.Outgoing;

/** One job, in every way that a method can be written. Each reads a stream and writes one that ends with -out. */
@Singleton
@SuppressWarnings("FutureReturnValueIgnored") // As applications do.
public class Signatures {
    @Inject
    @Channel("emitter-out")
    Emitter<Job> emitter;

    @Inject
    @Channel("message-emitter-out")
    Emitter<Job> forwarder;

    @Incoming("plain")
    @Outgoing("plain-out")
    Job plain(Job job, EntryContext context) {
        return job.result(context);
    }

    @Incoming("unordered")
    @Outgoing("unordered-out")
    @Blocking(ordered = false)
    Job unordered(Job job, EntryContext context) {
        return job.result(context);
    }

    @Incoming("non-blocking")
    @Outgoing("non-blocking-out")
    @NonBlocking
    Job nonBlocking(Map<String, String> fields, EntryContext context) {
        return new Job(fields.get("name")).result(context);
    }

    @Incoming("uni")
    @Outgoing("uni-out")
    Uni<Job> uni(Job job, EntryContext context) {
        return soon().map(now -> job.result(context));
    }

    @Incoming("stage")
    @Outgoing("stage-out")
    CompletionStage<Job> stage(Job job, EntryContext context) {
        return CompletableFuture.supplyAsync(() -> job.result(context));
    }

    @Incoming("message")
    @Outgoing("message-out")
    Message<Job> message(Message<Job> message) {
        Job result = message.getPayload().result(contextOf(message));
        if (result == null) {
            message.ack();
            return null;
        }
        return message.withPayload(result);
    }

    @Incoming("message-uni")
    @Outgoing("message-uni-out")
    Uni<Message<Job>> messageUni(Message<Job> message) {
        return soon().map(now -> message(message));
    }

    @Incoming("message-emitter")
    CompletionStage<Void> messageEmitter(Message<Job> message) {
        return CompletableFuture.supplyAsync(() -> message(message)).thenAccept(result -> {
            if (result != null) {
                forwarder.send(result);
            }
        });
    }

    @Incoming("emitter")
    void emitter(Job job, EntryContext context) {
        Stream.ofNullable(job.result(context)).forEach(emitter::send);
    }

    @Incoming("chain")
    @Outgoing("in-memory")
    Job first(Job job) {
        return job;
    }

    @Incoming("in-memory")
    @Outgoing("chain-out")
    Job second(Job job, EntryContext context) {
        return job.result(context);
    }

    @Incoming("stream-of-messages")
    @Outgoing("stream-of-messages-out")
    Multi<Message<Job>> streamOfMessages(Multi<Message<Job>> messages) {
        return messages.onItem()
                .transformToUniAndMerge(message -> messageUni(message)
                        .onFailure()
                        .invoke(failure -> message.nack(failure))
                        .onFailure()
                        .recoverWithNull());
    }

    @Incoming("list")
    @Outgoing("list-out")
    List<Job> list(Job job, EntryContext context) {
        return job.result(context) == null ? List.of() : List.of(job.part(1), job.part(2));
    }

    /** It fails after its first result. */
    @Incoming("multi")
    @Outgoing("multi-out")
    Multi<Job> multi(Job job, EntryContext context) {
        return Multi.createFrom()
                .items(1, 2)
                .filter(number -> !job.name().equals("none"))
                .call(number -> soon())
                .map(number -> (number == 1 ? job : job.result(context)).part(number));
    }

    @Incoming("message-multi")
    @Outgoing("message-multi-out")
    Multi<Message<Job>> messageMulti(Message<Job> message) {
        return multi(message.getPayload(), contextOf(message))
                .map(message::withPayload)
                .onCompletion()
                .invoke(() -> message.ack());
    }

    @Incoming("both")
    @Outgoing("both-out")
    @Outgoing("both-copy")
    Job both(Job job, EntryContext context) {
        return job.result(context);
    }

    private static EntryContext contextOf(Message<?> message) {
        return message.getMetadata(EntryContext.class).orElseThrow();
    }

    /** Goes on later, and on another thread. */
    private static Uni<Object> soon() {
        return Uni.createFrom().nullItem().onItem().delayIt().by(Duration.ofMillis(5));
    }
}
