package dev.orderflow.api.repair;

import dev.orderflow.api.audit.FindingList;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.EventLoop;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.ArrayList;
import java.util.List;

@Path("/admin/repair")
@Produces("application/json")
final class RepairResource {
    /** What was put right, and what is still wrong with orders and counts. */
    public record Result(long repairCount, List<String> repairs, long problemCount, List<String> problems) {}

    private final Store store;
    private final Repair repair;

    RepairResource(Store store, Repair repair) {
        this.store = store;
        this.repair = repair;
    }

    @POST
    public Result repair() {
        FindingList findings = repair.ordersAndCounts();
        List<String> repairs = new ArrayList<>(findings.repairs());
        boolean hadVanished = EventLoop.await(store.alarm().clear());
        if (hadVanished) {
            repairs.add("The store had vanished. The shop goes on with what is left.");
        }
        return new Result(
                findings.withRemedy() + (hadVanished ? 1 : 0), repairs, findings.count(), findings.problems());
    }
}
