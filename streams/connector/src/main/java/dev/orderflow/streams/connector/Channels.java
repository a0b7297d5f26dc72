package dev.orderflow.streams.connector;

import io.quarkus.smallrye.reactivemessaging.runtime.SmallRyeReactiveMessagingRecorder.SmallRyeReactiveMessagingContext;
import io.smallrye.reactive.messaging.MediatorConfiguration;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** The connector's channels, and how the application's methods and emitters are joined to them. */
@Singleton
final class Channels {
    final List<IncomingChannel> incoming = new CopyOnWriteArrayList<>();
    final List<OutgoingChannel> outgoing = new CopyOnWriteArrayList<>();

    private final SmallRyeReactiveMessagingContext application;

    Channels(SmallRyeReactiveMessagingContext application) {
        this.application = application;
    }

    boolean isOutgoing(String name) {
        return outgoing.stream().anyMatch(channel -> channel.name.equals(name));
    }

    boolean hasEmitter(String name) {
        return application.getEmitterConfigurations().stream()
                .anyMatch(emitter -> emitter.name().equals(name));
    }

    /** Whether the method reads just this channel, and nothing else reads it. */
    boolean isOnlyReader(MediatorConfiguration method, IncomingChannel channel) {
        return method.getIncoming().equals(List.of(channel.name))
                && application.getChannelConfigurations().stream()
                        .noneMatch(injected -> injected.channelName.equals(channel.name))
                && application.getMediatorConfigurations().stream()
                                .filter(any -> any.getIncoming().contains(channel.name))
                                .count()
                        == 1;
    }

    /** The methods that this channel's entries reach, also by way of other methods. */
    Set<MediatorConfiguration> methodsBehind(IncomingChannel channel) {
        Set<MediatorConfiguration> found = new HashSet<>();
        addMethodsBehind(channel.name, found);
        return found;
    }

    private void addMethodsBehind(String name, Set<MediatorConfiguration> found) {
        for (MediatorConfiguration method : application.getMediatorConfigurations()) {
            if (method.getIncoming().contains(name) && found.add(method)) {
                method.getOutgoings().forEach(next -> addMethodsBehind(next, found));
            }
        }
    }
}
