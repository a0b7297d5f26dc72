package dev.orderflow.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class VersionsIT {
    /** ComposeFilesIT checks that Kubernetes has the same images. */
    @Test
    void theDocsListExactlyThePinnedImages() {
        var pinned = new ArrayList<>(Documents.matches("^ +image: (\\S+)", Documents.text(Compose.FILE)));
        pinned.addAll(Documents.matches("^FROM (\\S+)", Documents.text("Dockerfile")));

        assertThat(Documents.matches("^\\| `(\\S+:\\S+)` \\|", Documents.text("docs/deploy.md")))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(pinned);
    }
}
