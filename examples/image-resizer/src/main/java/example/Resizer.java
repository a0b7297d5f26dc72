package example;

import io.smallrye.common.annotation.NonBlocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Outgoing;

@ApplicationScoped
public class Resizer {
    public record Upload(String file, int width) {}

    public record Thumb(String file, int width) {}

    @Incoming("uploads")
    @Outgoing("thumbs")
    @NonBlocking // Remove this if the method waits for a disk, a database or a network.
    Thumb shrink(Upload upload) {
        return new Thumb("small-" + upload.file(), Math.min(upload.width(), 200));
    }
}
