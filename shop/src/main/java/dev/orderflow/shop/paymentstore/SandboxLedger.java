package dev.orderflow.shop.paymentstore;

import dev.orderflow.shop.domain.Money;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.store.Hashes;
import dev.orderflow.streams.redis.Batcher;
import dev.orderflow.streams.redis.Redis;
import dev.orderflow.streams.redis.Script;
import dev.orderflow.streams.redis.ScriptCall;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The sandbox's ledger: one row for each order, and the balance that the rows must add up to. */
public final class SandboxLedger {
    /** The path of the sandbox's payment page in order-api, which the order's id follows. */
    public static final String PAGE = "/sandbox/pay/";

    private static final Script POST = Script.load(SandboxLedger.class, "payments/post-payments");
    private static final Script FORGET = Script.load(SandboxLedger.class, "payments/forget-payments");

    public enum Action {
        CAPTURE,
        DECLINE,
        /** Prevents a later capture, and leaves one that came first. */
        VOID,
        /** Refunds a capture. If there is none yet, it prevents a later one. */
        CANCEL
    }

    /** The row after a call. A repeat left it as it stood. */
    public record Posting(LedgerRow row, boolean repeat) {
        public LedgerRow.State state() {
            return row.state();
        }
    }

    private record Call(String action, String orderId, Money amount) {}

    private final Redis redis;
    private final Batcher<String, Call, Posting> calls;

    public SandboxLedger(Redis redis) {
        this.redis = redis;
        this.calls = new Batcher<>(redis.loop(), this::postAll);
    }

    /** An order's first capture or decline is final. */
    public Future<Posting> post(Action action, String orderId, Money amount) {
        return calls.submit(amount.currency(), new Call(action.name(), orderId, amount));
    }

    /** It is made once for each id, and only from money that the row still keeps. */
    public Future<Posting> refund(String orderId, String refundId, Money amount) {
        return calls.submit(amount.currency(), new Call("REFUND " + refundId, orderId, amount));
    }

    public Future<LedgerRow.State> state(String orderId) {
        return redis.send(PaymentKeys.SANDBOX_LEDGER, Request.cmd(Command.HGET, PaymentKeys.SANDBOX_LEDGER, orderId))
                .map(row -> LedgerRow.parse(Objects.toString(row, "")).state());
    }

    /** Removes the rows of orders that are gone, and their money from the balance. */
    public Future<?> forget(Collection<String> orderIds) {
        return redis.sendDurably(withKeys(FORGET).args(orderIds));
    }

    /** It blocks, like those that follow. */
    public List<LedgerRow> rows(List<String> orderIds) {
        return Hashes.values(redis, PaymentKeys.SANDBOX_LEDGER, orderIds).stream()
                .map(LedgerRow::parse)
                .toList();
    }

    /**
     * Replaces a row that disagrees with its order, and answers whether it did. The balance stays as it is.
     *
     * @param orderUnmoved whether the order is still as it was read
     */
    public boolean mend(Order order, BooleanSupplier orderUnmoved) {
        String ledger = PaymentKeys.SANDBOX_LEDGER;
        String stored = Hashes.values(redis, ledger, List.of(order.id())).get(0);
        return LedgerRow.parse(stored).faultFor(order).isPresent()
                && orderUnmoved.getAsBoolean()
                && Hashes.replace(
                        redis, ledger, PaymentKeys.SANDBOX_SNAPSHOT, order.id(), stored, LedgerRow.storedFor(order));
    }

    /** Visits the ids of the orders that have a row, for as long as the visitor answers true. */
    public void eachPageOfOrderIds(Predicate<Set<String>> visit) {
        Hashes.eachPageOfFields(redis, PaymentKeys.SANDBOX_LEDGER, visit);
    }

    public List<String> keysOfWrongType() {
        return Hashes.notOfType(redis, "hash", PaymentKeys.SANDBOX_LEDGER, PaymentKeys.SANDBOX_BALANCE);
    }

    public LedgerSums beginSums() {
        return new LedgerSums(redis);
    }

    private Future<List<Posting>> postAll(String currency, List<Call> batch) {
        ScriptCall script = withKeys(POST).arg(currency);
        batch.forEach(call -> script.arg(call.action())
                .arg(call.orderId())
                .arg(call.amount().toString())
                .arg(call.amount().units()));
        return redis.sendDurably(script)
                .map(reply -> IntStream.range(0, batch.size())
                        .mapToObj(i -> new Posting(
                                LedgerRow.parse(reply.get(0).get(i).toString()),
                                !reply.get(1).get(i).toBoolean()))
                        .toList());
    }

    private static ScriptCall withKeys(Script script) {
        return script.call()
                .key(PaymentKeys.SANDBOX_LEDGER)
                .key(PaymentKeys.SANDBOX_BALANCE)
                .key(PaymentKeys.SANDBOX_SNAPSHOT);
    }
}
