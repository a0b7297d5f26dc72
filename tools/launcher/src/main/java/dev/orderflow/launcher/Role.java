package dev.orderflow.launcher;

import java.util.EnumSet;

/** The services. */
public enum Role {
    API("order-api"),
    INVENTORY("inventory-worker"),
    PAYMENT("payment-worker"),
    EMAIL("email-worker"),
    WEBHOOK("webhook-worker");

    private final String module;

    Role(String module) {
        this.module = module;
    }

    /** Those that every shop runs. The webhook worker runs only if an endpoint is set. */
    public static Role[] standard() {
        return EnumSet.complementOf(EnumSet.of(WEBHOOK)).toArray(Role[]::new);
    }

    public String module() {
        return module;
    }
}
