package dev.orderflow.streams.connector;

import dev.orderflow.streams.consumer.ConsumerSettings;
import dev.orderflow.streams.topology.Partition;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.runtime.configuration.DurationConverter;
import io.smallrye.common.net.HostName;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;

/** The settings of one channel. A bad or unknown one ends the start, with a line that names it. */
final class ChannelSettings {
    static final String FOR_ALL_CHANNELS = "mp.messaging.connector." + RedisStreamsConnector.NAME + ".";
    static final String REPLICA_ACKS = "replica-acks";
    static final int KEEP_ALL = Integer.MAX_VALUE;

    /** For entries that are read ahead, or finished and not yet committed. */
    private static final int MORE_SLOTS = 2_000;

    private static final Duration LONGEST = Duration.ofDays(365);
    private static final List<String> OUTGOING = List.of("stream", "keep", "drain", "tracing-enabled");
    private static final List<String> INCOMING = List.of(
            "stream",
            "group",
            "consumer-name",
            "max-in-flight",
            "deadline",
            "claim-idle",
            "retry-max-delay",
            "retry-max-age",
            "keep",
            "drain",
            "tracing-enabled");

    /** Quarkus Messaging reads these itself. */
    private static final List<String> GENERAL = List.of(
            "connector",
            "channel-name",
            "enabled",
            "merge",
            "concurrency",
            "initially-paused",
            "pausable",
            "pausable-initially-paused",
            "pausable-late-subscription",
            "pausable-buffer-size",
            "pausable-buffer-strategy");

    private final Config config;
    private final String channel;
    private final String prefix;

    private ChannelSettings(Config config, String direction, List<String> known) {
        this.config = config;
        // With `concurrency`, the copies of a channel are named uploads$1, uploads$2 and so on.
        this.channel = config.getValue("channel-name", String.class).replaceFirst("\\$\\d+$", "");
        this.prefix = "mp.messaging." + direction + "." + channel;
        for (String given : config.getPropertyNames()) {
            String name = given.toLowerCase(Locale.ROOT).replaceAll("[._]", "-");
            if (!known.contains(name) && !GENERAL.contains(name) && !isForOtherChannels(name)) {
                throw new ConfigurationException(prefix + "." + given + " is not a setting. An " + direction
                        + " channel has these: " + String.join(", ", known) + ".");
            }
        }
    }

    static ChannelSettings incoming(Config config) {
        return new ChannelSettings(config, "incoming", INCOMING);
    }

    static ChannelSettings outgoing(Config config) {
        return new ChannelSettings(config, "outgoing", OUTGOING);
    }

    String channel() {
        return channel;
    }

    String stream() {
        String key = text("stream").orElse(channel);
        checked("stream", () -> Partition.plain(key));
        return key;
    }

    String group() {
        return text("group")
                .orElseGet(() -> ConfigProvider.getConfig().getValue("quarkus.application.name", String.class));
    }

    int maxInFlight() {
        return text("max-in-flight")
                .map(text -> number(prefix + ".max-in-flight", text, 1, 10_000))
                .orElse(ConsumerSettings.defaults().concurrency());
    }

    Duration deadline() {
        return time("deadline", ConsumerSettings.defaults().deadline(), "1s");
    }

    Duration drain() {
        return time("drain", Duration.ofSeconds(20), "0s");
    }

    int keep(int byDefault) {
        return text("keep")
                .map(text ->
                        text.equals("all") ? KEEP_ALL : number(prefix + ".keep, unless it is all,", text, 0, KEEP_ALL))
                .orElse(byDefault);
    }

    boolean isTraced() {
        return config.getOptionalValue("tracing-enabled", Boolean.class).orElse(true);
    }

    /** The library's own deadline is out of reach, because {@link ChannelReader} keeps the channel's. */
    ConsumerSettings consumer() {
        ConsumerSettings defaults = ConsumerSettings.defaults();
        return new ConsumerSettings(
                text("consumer-name").orElseGet(HostName::getHostName),
                maxInFlight() + MORE_SLOTS,
                time("claim-idle", defaults.claimIdle(), "2s"),
                LONGEST,
                time("retry-max-delay", defaults.retryMaxDelay(), "1ms"),
                time("retry-max-age", defaults.retryMaxAge(), "0s"),
                keep(defaults.keep()));
    }

    /** For what the library checks itself. */
    <T> T checked(String name, Supplier<T> use) {
        try {
            return use.get();
        } catch (IllegalArgumentException bad) {
            throw new ConfigurationException(prefix + "." + name + ": " + bad.getMessage());
        }
    }

    static int number(String setting, String text, int least, int most) {
        if (text.matches("\\d{1,10}") && Long.parseLong(text) >= least && Long.parseLong(text) <= most) {
            return Integer.parseInt(text);
        }
        throw new ConfigurationException(setting + " must be from " + least + " to " + most + ", and is " + text + ".");
    }

    private Duration time(String name, Duration byDefault, String least) {
        Duration time;
        try {
            time = text(name).map(DurationConverter::parseDuration).orElse(byDefault);
        } catch (IllegalArgumentException unreadable) {
            throw new ConfigurationException(prefix + "." + name + " must be a time, such as 30s.");
        }
        if (time.compareTo(DurationConverter.parseDuration(least)) < 0 || time.compareTo(LONGEST) > 0) {
            throw new ConfigurationException(prefix + "." + name + " must be from " + least + " to 365d.");
        }
        return time;
    }

    private Optional<String> text(String name) {
        return config.getOptionalValue(name, String.class).map(String::strip);
    }

    /**
     * A channel is also shown what is set for the whole connector. And in the environment, the group of the channel
     * uploads-big looks like a setting big-group of the channel uploads.
     */
    private boolean isForOtherChannels(String name) {
        if (INCOMING.contains(name) || name.equals(REPLICA_ACKS)) {
            return isSet(FOR_ALL_CHANNELS + name);
        }
        return Stream.concat(INCOMING.stream(), GENERAL.stream())
                .filter(known -> name.endsWith("-" + known))
                .map(known -> name.substring(0, name.length() - known.length() - 1))
                .anyMatch(
                        rest -> isSet(prefix + "-" + rest + ".connector") || isSet(prefix + "_" + rest + ".connector"));
    }

    private static boolean isSet(String name) {
        return ConfigProvider.getConfig().getOptionalValue(name, String.class).isPresent();
    }
}
