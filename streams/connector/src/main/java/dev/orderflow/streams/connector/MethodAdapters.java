package dev.orderflow.streams.connector;

import dev.orderflow.streams.entry.EntrySize;
import io.quarkus.smallrye.reactivemessaging.runtime.QuarkusMediatorConfiguration;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.reactive.messaging.Invoker;
import io.smallrye.reactive.messaging.MediatorConfiguration;
import io.smallrye.reactive.messaging.MediatorConfiguration.Consumption;
import io.smallrye.reactive.messaging.MediatorConfiguration.Production;
import io.smallrye.reactive.messaging.Shape;
import io.smallrye.reactive.messaging.providers.AbstractMediator;
import io.smallrye.reactive.messaging.providers.MediatorFactory;
import io.smallrye.reactive.messaging.providers.ProcessorMediator;
import io.smallrye.reactive.messaging.providers.SubscriberMediator;
import jakarta.annotation.Priority;
import jakarta.enterprise.inject.Alternative;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.function.UnaryOperator;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.jspecify.annotations.Nullable;

/**
 * Changes how two kinds of method are called, and only where their messages come from this connector. Left to itself,
 * Quarkus Messaging ends a channel for good when a method that takes a Message fails, and it acknowledges the input of
 * a method that returns a Multi before its results are all there.
 */
@Singleton
@Alternative
@Priority(1)
final class MethodAdapters extends MediatorFactory {
    private final Channels channels;

    /** With {@code concurrency}, a method comes here once for each copy of its channel. */
    private final Set<MediatorConfiguration> collected = new HashSet<>();

    MethodAdapters(Channels channels) {
        this.channels = channels;
    }

    @Override
    public AbstractMediator create(MediatorConfiguration method) {
        if (method.shape() == Shape.STREAM_TRANSFORMER
                || channels.incoming.stream()
                        .noneMatch(channel -> channels.methodsBehind(channel).contains(method))) {
            return super.create(method);
        }
        if (method.consumption() == Consumption.MESSAGE) {
            return adapted(method, invoker -> arguments -> callWithMessage(method, invoker, arguments));
        }
        if (hasSeveralResults(method) && method instanceof QuarkusMediatorConfiguration changed) {
            // As a Uni of a list, the results are committed together, and a failure is that entry's alone.
            changed.setProduction(Production.UNI_OF_PAYLOAD);
            changed.setAcknowledgment(Acknowledgment.Strategy.POST_PROCESSING);
            collected.add(method);
        }
        return adapted(
                method,
                invoker -> collected.contains(method)
                        ? arguments -> collect((Flow.Publisher<?>) invoker.invoke(arguments))
                        : invoker);
    }

    /** Has the method's channel give it records, if nothing else reads that channel. */
    private boolean decodeInChannel(MediatorConfiguration method) {
        List<IncomingChannel> copies = channels.incoming.stream()
                .filter(channel -> channels.isOnlyReader(method, channel))
                .toList();
        if (!copies.isEmpty() && method.getIngestedPayloadType() instanceof Class<?> type && type.isRecord()) {
            copies.forEach(channel -> channel.readAs(type.asSubclass(Record.class)));
            return true;
        }
        return false;
    }

    private boolean hasSeveralResults(MediatorConfiguration method) {
        return method.consumption() == Consumption.PAYLOAD
                && method.production() == Production.STREAM_OF_PAYLOAD
                && Flow.Publisher.class.isAssignableFrom(method.getReturnType())
                && method.getOutgoings().stream().allMatch(channels::isOutgoing)
                && (method.getAcknowledgment() == Acknowledgment.Strategy.POST_PROCESSING
                        || MethodCheck.isAcknowledgedFirstByDefault(method));
    }

    private static Uni<?> collect(Flow.@Nullable Publisher<?> results) {
        // One more than a commit takes, so that an endless Multi becomes a dead letter.
        return results == null
                ? Uni.createFrom().nullItem()
                : Multi.createFrom()
                        .publisher(results)
                        .select()
                        .first(EntrySize.MAX_RESULTS + 1L)
                        .collect()
                        .asList();
    }

    /** A failure, now or later, fails the entry and gives no result. */
    private static @Nullable Object callWithMessage(MediatorConfiguration method, Invoker invoker, Object[] arguments) {
        OpenEntry entry = OpenEntry.of((Message<?>) arguments[0]).orElse(null);
        if (entry == null) {
            return invoker.invoke(arguments);
        }
        Object result;
        try {
            result = invoker.invoke(arguments);
        } catch (Throwable failure) {
            entry.fail(failure);
            return nothing(method.getReturnType());
        }
        if (result instanceof Uni<?> later) {
            return later.onFailure().invoke(entry::fail).onFailure().recoverWithNull();
        }
        if (result instanceof CompletionStage<?> later) {
            return later.exceptionally(failure -> {
                entry.fail(failure);
                return null;
            });
        }
        if (result instanceof Flow.Publisher<?> several && entry.hold()) {
            return Multi.createFrom()
                    .publisher(several)
                    .onFailure()
                    .invoke(entry::fail)
                    .onFailure()
                    .recoverWithCompletion()
                    .onTermination()
                    .invoke(entry::release);
        }
        return result;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The caller knows which type to expect.
    private static @Nullable Object nothing(Class<?> type) {
        if (Uni.class.isAssignableFrom(type)) {
            return Uni.createFrom().nullItem();
        }
        if (CompletionStage.class.isAssignableFrom(type)) {
            return CompletableFuture.completedFuture(null);
        }
        return Flow.Publisher.class.isAssignableFrom(type) ? Multi.createFrom().empty() : null;
    }

    private AbstractMediator adapted(MediatorConfiguration method, UnaryOperator<Invoker> adapter) {
        boolean decoded = decodeInChannel(method);
        if (method.shape() == Shape.SUBSCRIBER) {
            return new SubscriberMediator(method) {
                @Override
                public synchronized void setInvoker(Invoker invoker) {
                    super.setInvoker(adapter.apply(invoker));
                }

                @Override
                public Multi<? extends Message<?>> convert(Multi<? extends Message<?>> messages) {
                    return decoded ? messages : super.convert(messages);
                }
            };
        }
        return new ProcessorMediator(method) {
            @Override
            public synchronized void setInvoker(Invoker invoker) {
                super.setInvoker(adapter.apply(invoker));
            }

            @Override
            public Multi<? extends Message<?>> convert(Multi<? extends Message<?>> messages) {
                return decoded ? messages : super.convert(messages);
            }
        };
    }
}
