package dev.orderflow.api.admin;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.orderflow.api.http.Problem;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.admin.GroupRetirement;
import dev.orderflow.streams.admin.GroupRetirement.Result;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestPath;

@Path("/admin/groups")
@Produces("application/json")
final class GroupResource {
    private final Store store;

    GroupResource(Store store) {
        this.store = store;
    }

    @DELETE
    @Path("{group}")
    public CompletionStage<Void> retire(@RestPath String group) {
        return new GroupRetirement(store.redis(), store.coreTopology())
                .retire(group)
                .compose(result -> result == Result.RETIRED || result == Result.UNKNOWN
                        ? store.addedGroups()
                                .forget(group)
                                .map(wasRegistered -> wasRegistered ? Result.RETIRED : result)
                        : succeededFuture(result))
                .<Void>compose(result -> switch (result) {
                    case RETIRED -> succeededFuture();
                    case UNKNOWN ->
                        failedFuture(
                                Problem.notFound("There is no group with this name. GET /admin/streams lists them."));
                    case LISTED ->
                        failedFuture(Problem.conflict("This is a core group, which the services would create again."));
                    case HAS_LIVE_CONSUMER ->
                        failedFuture(Problem.conflict(
                                "This group has a live consumer. Stop it, and send this again in a few seconds."));
                })
                .toCompletionStage();
    }
}
