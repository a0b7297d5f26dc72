package dev.orderflow.api.admin;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.api.http.Page;
import dev.orderflow.api.http.Pages;
import dev.orderflow.api.http.Problem;
import dev.orderflow.shop.orderstore.AttentionList;
import dev.orderflow.shop.store.Store;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/admin/attention")
@Produces("application/json")
final class AttentionResource {
    private final AttentionList list;
    private final Pages pages;

    AttentionResource(Store store, Pages pages) {
        this.list = new AttentionList(store);
        this.pages = pages;
    }

    /** It is worked off from the top, so it has no further pages. */
    @GET
    public CompletionStage<Void> list(RoutingContext context, @RestQuery @Nullable String limit) {
        int size = Page.limit(limit);
        return pages.send(context, () -> list.oldest(size).map(found -> new Page<>(found, null)));
    }

    @DELETE
    @Path("{id}")
    public CompletionStage<Void> remove(@RestPath String id) {
        return list.remove(id)
                .<Void>compose(removed -> removed
                        ? succeededFuture()
                        : failedFuture(
                                Problem.notFound("This is not on the list. It may have been taken off already.")))
                .toCompletionStage();
    }
}
