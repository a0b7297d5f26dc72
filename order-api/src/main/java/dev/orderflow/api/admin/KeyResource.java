package dev.orderflow.api.admin;

import dev.orderflow.api.http.RequestCheck;
import io.smallrye.common.annotation.NonBlocking;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.Locale;

/** Tells a caller which key it has. It needs no Redis, so the console can sign in during an outage. */
@Path("/key")
@Produces("application/json")
final class KeyResource {
    record Kind(String kind) {}

    @GET
    @NonBlocking
    public Kind get(RoutingContext context) {
        return new Kind(RequestCheck.keyOf(context).name().toLowerCase(Locale.ROOT));
    }
}
