package dev.orderflow.payment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.orders.store.Keys;
import dev.orderflow.orders.store.Store;
import dev.orderflow.payment.sandbox.SandboxGateway;
import java.time.Duration;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class SandboxContractTest extends GatewayContract {
    @Override
    Gateway open(Store store) {
        return new SandboxGateway(store.redis(), Duration.ZERO);
    }

    @Test
    void anEventWithoutAnOrderLeavesNothingInTheLedger() {
        bench.redis().del(bench.store().orderKey(bench.reserved(TOTAL, GOOD_CARD)));

        bench.work();

        assertThat(bench.deadLetters()).hasSize(1);
        assertThat(bench.redis().hgetAll(Keys.SANDBOX_LEDGER)).isEmpty();
        assertThat(kept()).isZero();
    }

    @Override
    long kept() {
        return Long.parseLong(Objects.requireNonNullElse(bench.redis().hget(Keys.SANDBOX_BALANCE, "USD"), "0"));
    }
}
