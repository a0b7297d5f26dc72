package dev.orderflow.api.admin;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.impl.MimeMapping;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/**
 * Serves the console from {@code console/} on the class path. Its files need no key, but the data that it shows does.
 */
@Singleton
final class ConsoleFiles {
    private static final Pattern NAME = Pattern.compile("[a-z-]+\\.(html|js|css|svg)");

    /** Preact, its hooks and htm in one module, from the jar of {@code org.mvnpm:htm}. */
    private static final String PREACT = "/META-INF/resources/_static/htm/3.1.1/preact/standalone.module.js";

    /** With Trusted Types and no policy, the browser refuses to turn any string into markup. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'; trusted-types 'none'";

    void install(@Observes Router router) {
        router.get("/").blockingHandler(context -> serve(context, "index.html"));
        router.get("/console/*")
                .blockingHandler(
                        context -> serve(context, context.normalizedPath().replaceFirst("/console/", "")));
    }

    private static void serve(RoutingContext context, String name) {
        String resource = name.equals("preact.js") ? PREACT : "/console/" + name;
        try (InputStream file =
                NAME.matcher(name).matches() ? ConsoleFiles.class.getResourceAsStream(resource) : null) {
            if (file == null) {
                context.next();
                return;
            }
            context.response()
                    .putHeader("Content-Type", MimeMapping.getMimeTypeForFilename(name) + "; charset=utf-8")
                    .putHeader("Content-Security-Policy", POLICY)
                    .putHeader("X-Content-Type-Options", "nosniff")
                    .putHeader("Referrer-Policy", "no-referrer")
                    .putHeader("Cache-Control", "no-cache")
                    .end(Buffer.buffer(file.readAllBytes()));
        } catch (IOException failure) {
            context.fail(failure);
        }
    }
}
