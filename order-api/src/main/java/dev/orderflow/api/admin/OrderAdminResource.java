package dev.orderflow.api.admin;

import dev.orderflow.api.http.Problem;
import dev.orderflow.api.orders.StuckWork;
import dev.orderflow.shop.domain.OrderIds;
import dev.orderflow.shop.orderstore.DamagedOrder;
import dev.orderflow.shop.orderstore.DamagedOrders;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.shop.paymentstore.LedgerRow;
import dev.orderflow.shop.paymentstore.SandboxLedger;
import dev.orderflow.shop.records.OrderRecords;
import dev.orderflow.shop.records.RecordReader;
import dev.orderflow.shop.stockstore.Hold;
import dev.orderflow.shop.stockstore.Stock;
import dev.orderflow.shop.stockstore.StockRecords;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.EventLoop;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.RestPath;

/** One order as its operator sees it, and the audit's remedies for it. Every method blocks. */
@Path("/admin/orders/{id}")
@Produces("application/json")
final class OrderAdminResource {
    private static final Logger LOG = Logger.getLogger(OrderAdminResource.class);

    /** What a remedy did. It is empty if there was nothing to do, as in a repeated call. */
    record Done(List<String> done) {}

    private final Store store;
    private final Orders orders;
    private final RecordReader reader;
    private final StuckWork stuck;
    private final DamagedOrders damaged;
    private final StockRecords stock;
    private final SandboxLedger ledger;

    OrderAdminResource(Store store, Orders orders, RecordReader reader, StuckWork stuck) {
        this.store = store;
        this.orders = orders;
        this.reader = reader;
        this.stuck = stuck;
        this.damaged = new DamagedOrders(store);
        this.stock = new StockRecords(store.redis());
        this.ledger = new SandboxLedger(store.redis());
    }

    @GET
    public OrderTrail trail(@RestPath String id) {
        try {
            return OrderTrail.of(store, require(id));
        } catch (DamagedOrder unreadable) {
            return OrderTrail.ofDamaged(
                    store.partitionOf(id), String.valueOf(unreadable.getMessage()), damaged.fields(id));
        }
    }

    @POST
    @Path("resume")
    public Done resume(@RestPath String id) {
        return new Done(stuck.resume(require(id).order().id()));
    }

    /** Takes the order's word over that of the stock and of the sandbox. */
    @POST
    @Path("mend")
    public Done mend(@RestPath String id) {
        OrderRecords records = require(id);
        if (!records.ownFaults().isEmpty()) {
            throw Problem.conflict("The order itself is damaged, so its other records cannot be set by it.");
        }
        BooleanSupplier unmoved = () -> !reader.readAgainIfUnmoved(store.partitionOf(id), List.of(records))
                .isEmpty();
        List<String> done = new ArrayList<>();
        if (stock.mend(records.order(), unmoved)) {
            done.add("the stock's record");
        }
        if (ledger.mend(records.order(), unmoved)) {
            done.add("the sandbox's record");
        }
        done.forEach(what -> LOG.warnf("Rewrote %s of order %s on request.", what, id));
        return new Done(done);
    }

    @DELETE
    public void remove(@RestPath String id) {
        Map<String, String> fields = damaged.fields(id);
        if (DamagedOrders.isBeingPurged(fields)
                || read(id).filter(OrderAdminResource::isSound).isPresent()) {
            throw Problem.conflict("Only a damaged order can be removed in this way, and this one is not damaged.");
        }
        boolean hadRecords = stock.holds(List.of(id)).get(0).state() != Hold.State.ABSENT
                || ledger.rows(List.of(id)).get(0).state() != LedgerRow.State.ABSENT;
        long rows = damaged.remove(id, fields)
                .orElseThrow(() -> Problem.conflict("The order has just changed. Nothing was removed."));
        if (rows == 0 && !hadRecords) {
            throw Problem.noOrder();
        }
        EventLoop.await(new Stock(store.redis()).forget(id));
        EventLoop.await(ledger.forget(List.of(id)));
        LOG.warnf("Removed the damaged order %s on request.", OrderIds.isValid(id) ? id : "with an invalid id");
    }

    private static boolean isSound(OrderRecords records) {
        return records.ownFaults().isEmpty() && records.awaited().stream().allMatch(records::canSendAgain);
    }

    private OrderRecords require(String id) {
        // The reader leaves a damaged order out, and the second read says what is wrong with it.
        return read(id).or(() -> EventLoop.await(orders.find(id)).flatMap(placedSince -> read(id)))
                .orElseThrow(Problem::noOrder);
    }

    private Optional<OrderRecords> read(String id) {
        return OrderIds.isValid(id)
                ? reader.read(store.partitionOf(id), List.of(id)).stream().findFirst()
                : Optional.empty();
    }
}
