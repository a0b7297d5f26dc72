package dev.orderflow.streams.quarkus;

import io.quarkus.arc.profile.IfBuildProfile;
import io.quarkus.dev.console.DevConsoleManager;
import io.quarkus.dev.spi.HotReplacementContext;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * Under {@code quarkus:dev}, reloads the application when a source file changes. By itself Quarkus does so only when an
 * HTTP request arrives, and a worker gets none.
 */
@Singleton
@IfBuildProfile("dev")
final class LiveReload {
    private static final Logger LOG = Logger.getLogger(LiveReload.class);
    private static final long LOOK_EVERY_MILLIS = 1_000;

    /** One timer serves all reloads, also after one that failed. A reload resets static fields, but not a property. */
    private static final String STARTED_PROPERTY = "streams.live-reload.started";

    void start(@Observes StartupEvent event) {
        HotReplacementContext quarkus = DevConsoleManager.getHotReplacementContext();
        if (quarkus != null && System.setProperty(STARTED_PROPERTY, "true") == null) {
            new Timer("live-reload", true).schedule(new SourceCheck(quarkus), LOOK_EVERY_MILLIS, LOOK_EVERY_MILLIS);
        }
    }

    /** Calls Quarkus only after a change, as it prints a compiler error again at every call. */
    private static final class SourceCheck extends TimerTask {
        private final HotReplacementContext quarkus;
        private long seen;

        SourceCheck(HotReplacementContext quarkus) {
            this.quarkus = quarkus;
        }

        @Override
        public void run() {
            try {
                long now = sumOfChangeTimes(quarkus.getSourcesDir()) + sumOfChangeTimes(quarkus.getResourcesDir());
                if (now != seen) {
                    seen = now;
                    quarkus.doScan(true);
                }
            } catch (Exception failure) {
                LOG.warn("Could not reload: " + failure);
            }
        }

        private static long sumOfChangeTimes(List<Path> folders) throws IOException {
            long sum = 0;
            for (Path folder : folders.stream().filter(Files::exists).toList()) {
                try (Stream<Path> files = Files.walk(folder)) {
                    sum += files.mapToLong(file -> file.toFile().lastModified()).sum();
                }
            }
            return sum;
        }
    }
}
