package dev.orderflow.shop.service;

import dev.orderflow.streams.quarkus.BadSetting;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.ConfigMappings;
import io.smallrye.config.ConfigMappings.ConfigClass;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jboss.logging.Logger;

/**
 * Refuses an {@code ORDERFLOW_*} variable that is a misspelling of one that this service reads. Other unknown names are
 * only logged: services often share one environment, and a service does not know the settings of the others.
 */
@Singleton
final class SettingNames {
    private static final Logger LOG = Logger.getLogger(SettingNames.class);

    /** The names of any two real settings must be further apart than this. */
    private static final int MOST_TYPOS = 2;

    void check(@Observes StartupEvent event, BeanManager beans) {
        List<String> own = beans.getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .flatMap(bean -> bean.getTypes().stream())
                .filter(type -> type instanceof Class<?> mapping && mapping.isAnnotationPresent(ConfigMapping.class))
                .flatMap(type ->
                        ConfigMappings.getProperties(ConfigClass.configClass((Class<?>) type)).keySet().stream())
                .map(property ->
                        property.replace("[*]", "").replaceAll("\\W", "_").toUpperCase(Locale.ROOT))
                .toList();
        List<String> unread = System.getenv().keySet().stream()
                .filter(variable -> variable.startsWith("ORDERFLOW_") && !own.contains(variable))
                // Their names are the owner's, and webhook-worker checks them itself.
                .filter(variable -> !variable.startsWith("ORDERFLOW_WEBHOOKS_"))
                .sorted()
                .toList();
        for (String variable : unread) {
            own.forEach(setting -> BadSetting.unless(
                    editDistance(variable, setting) > MOST_TYPOS,
                    variable + " is not a setting. Did you mean " + setting + "?"));
        }
        if (!unread.isEmpty()) {
            LOG.info("This service does not read " + String.join(", ", unread) + ".");
        }
    }

    /** How many characters must be added, removed or replaced to turn one text into the other. */
    private static int editDistance(String from, String to) {
        int[] previous = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int[] row = new int[to.length() + 1];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = previous[j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replaced, Math.min(previous[j], row[j - 1]) + 1);
            }
            previous = row;
        }
        return previous[to.length()];
    }
}
