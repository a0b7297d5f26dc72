package dev.orderflow.streams.connector;

import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.reactive.messaging.MediatorConfiguration;
import io.smallrye.reactive.messaging.MediatorConfiguration.Consumption;
import io.smallrye.reactive.messaging.Shape;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;

/** Ends the start if a method would lose entries, or could not take them. */
final class MethodCheck {
    private MethodCheck() {}

    static void requireLateAcknowledgement(MediatorConfiguration method) {
        if (isAcknowledgedFirstByDefault(method)) {
            throw new ConfigurationException(method.methodAsString()
                    + " would have each entry acknowledged before it is handled, so a crash would lose entries."
                    + " Take one record at a time, or take and return Messages."
                    + " To accept the loss, add @Acknowledgment(PRE_PROCESSING).");
        }
    }

    /** Only then does a result carry its entry, whose commit adds it. */
    static void requireResultTiedToEntry(MediatorConfiguration method) {
        boolean takesMessage = method.consumption() == Consumption.MESSAGE;
        if (method.shape() == Shape.PROCESSOR
                && takesMessage != method.production().isMessageType()) {
            throw new ConfigurationException(method.methodAsString()
                    + " could lose or repeat its result in a crash."
                    + " Take and return records, or take a Message and return message.withPayload(result).");
        }
    }

    /** Several of this connector's outgoing channels count as one receiver, as one commit serves them all. */
    static void requireOneReceiver(MediatorConfiguration method, Channels channels) {
        boolean several = method.getOutgoings().size() > 1
                && !method.hasTargetedOutput()
                && !method.getOutgoings().stream().allMatch(channels::isOutgoing);
        if (several || method.getBroadcast()) {
            throw new ConfigurationException(method.methodAsString()
                    + " gives one message to several receivers, and the first would acknowledge it for all."
                    + " Add it to a stream, and give each receiver a group.");
        }
    }

    static void requireReadablePayload(MediatorConfiguration method) {
        Type type = method.getIngestedPayloadType();
        Type raw = type instanceof ParameterizedType generic ? generic.getRawType() : type;
        if (raw instanceof Class<?> wanted && !RecordConverter.isRecord(type) && !wanted.isAssignableFrom(Map.class)) {
            throw new ConfigurationException(method.methodAsString() + " takes a " + type.getTypeName()
                    + ". An entry can be read as a record, or as a Map<String, String>.");
        }
    }

    static void requireOneSlot(MediatorConfiguration method, IncomingChannel from, OutgoingChannel to) {
        try {
            from.redis.requireSameSlot(from.stream, to.stream);
        } catch (IllegalArgumentException apart) {
            throw new ConfigurationException(method.methodAsString() + ": " + apart.getMessage()
                    + " The setting is mp.messaging.outgoing." + to.name + ".stream.");
        }
    }

    static boolean isAcknowledgedFirstByDefault(MediatorConfiguration method) {
        return method.getAcknowledgment() == Acknowledgment.Strategy.PRE_PROCESSING
                && Stream.of(method.getBean().getBeanClass().getDeclaredMethods())
                        .filter(declared -> method.methodAsString().endsWith("#" + declared.getName()))
                        .noneMatch(declared -> declared.isAnnotationPresent(Acknowledgment.class));
    }
}
