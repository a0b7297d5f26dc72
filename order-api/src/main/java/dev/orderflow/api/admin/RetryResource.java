package dev.orderflow.api.admin;

import dev.orderflow.api.http.Page;
import dev.orderflow.api.http.Pages;
import dev.orderflow.api.http.Problem;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.admin.Retries;
import dev.orderflow.streams.topology.Group;
import dev.orderflow.streams.topology.Topology;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/admin/groups/{group}/retries")
@Produces("application/json")
final class RetryResource {
    private final Store store;
    private final Pages pages;

    RetryResource(Store store, Pages pages) {
        this.store = store;
        this.pages = pages;
    }

    /** Retries change places all the time, so the list has no further pages. */
    @GET
    public CompletionStage<Void> list(
            RoutingContext context, @RestPath String group, @RestQuery @Nullable String limit) {
        int size = Page.limit(limit);
        Topology topology = store.topology();
        Group known = topology.groups().stream()
                .filter(each -> each.name().equals(group))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("The services know no group with this name."));
        return pages.send(
                context,
                () -> new Retries(store.redis(), topology).dueFirst(known, size).map(found -> new Page<>(found, null)));
    }
}
