package dev.orderflow.shop.paymentstore;

import dev.orderflow.shop.domain.Money;
import dev.orderflow.shop.store.Finding;
import dev.orderflow.shop.store.Finding.Remedy;
import dev.orderflow.shop.store.Findings;
import dev.orderflow.shop.store.Snapshot;
import dev.orderflow.streams.redis.Redis;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Adds up the sandbox's ledger as it was at one moment, and compares its balance with that. Every method blocks. */
public final class LedgerSums implements AutoCloseable {
    private final Redis redis;
    private final Snapshot snapshot;
    private final Map<String, Long> capturedByCurrency = new HashMap<>();
    private long rows;

    LedgerSums(Redis redis) {
        this.redis = redis;
        this.snapshot = new Snapshot(
                redis, PaymentKeys.SANDBOX_SNAPSHOT, PaymentKeys.SANDBOX_LEDGER, PaymentKeys.SANDBOX_BALANCE);
    }

    /** Call it once for every order, and at least every few seconds. */
    public void add(Collection<String> orderIds) {
        for (String stored : snapshot.read(PaymentKeys.SANDBOX_LEDGER, List.copyOf(orderIds))) {
            LedgerRow row = LedgerRow.parse(stored);
            Money amount = row.amount();
            rows += row.state() == LedgerRow.State.ABSENT ? 0 : 1;
            if (row.state() == LedgerRow.State.CAPTURED && amount != null) {
                capturedByCurrency.merge(amount.currency(), row.keptUnits(), Long::sum);
            }
        }
    }

    /** How many rows belong to none of the orders that were added. */
    public long countWithoutOrder() {
        return snapshot.count() - rows;
    }

    /** A charge that was made twice has one row, but shows here. */
    public void check(Findings findings) {
        Map<String, String> balance = snapshot.smallHash();
        Set<String> currencies = new TreeSet<>(balance.keySet());
        currencies.addAll(capturedByCurrency.keySet());
        for (String currency : currencies) {
            try {
                check(new Money(Long.parseLong(balance.getOrDefault(currency, "0")), currency), findings);
            } catch (IllegalArgumentException damaged) {
                long captured = capturedByCurrency.getOrDefault(currency, 0L);
                repairWith(
                        captured == 0
                                ? Request.cmd(Command.HDEL, PaymentKeys.SANDBOX_BALANCE, currency)
                                : Request.cmd(Command.HSET, PaymentKeys.SANDBOX_BALANCE, currency, captured),
                        "The sandbox's balance in " + currency + " cannot be read.",
                        findings);
            }
        }
    }

    @Override
    public void close() {
        snapshot.close();
    }

    private void check(Money kept, Findings findings) {
        var captured = new Money(capturedByCurrency.getOrDefault(kept.currency(), 0L), kept.currency());
        if (!kept.equals(captured)) {
            Request correct = Request.cmd(Command.HINCRBY)
                    .arg(PaymentKeys.SANDBOX_BALANCE)
                    .arg(kept.currency())
                    .arg(captured.units() - kept.units());
            repairWith(
                    correct,
                    "The sandbox's balance is " + kept + ", but the orders' captured rows add up to " + captured + ".",
                    findings);
        }
    }

    private void repairWith(Request correction, String problem, Findings findings) {
        findings.add(
                Finding.of(Remedy.REPAIR, problem),
                () -> snapshot.whileOwned(() -> redis.sendDurably(PaymentKeys.SANDBOX_BALANCE, correction)));
    }
}
