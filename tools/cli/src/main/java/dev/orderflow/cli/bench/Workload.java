package dev.orderflow.cli.bench;

import dev.orderflow.launcher.Role;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a shop is asked to do. */
enum Workload {
    CHECKOUT("place, reserve, charge, sell; no mail"),
    SMTP("a checkout, and its receipt sent over SMTP"),
    HOT_SKU("a checkout in which every order wants the same product"),
    SLOW_GATEWAY("a checkout with a gateway that takes 200 ms"),
    BACKLOG("orders that piled up while the inventory worker stood still"),
    SCALE("1 payment worker, then 4, each with 50 slots, and a gateway that takes 200 ms"),
    IDLE("all four services, and no orders"),
    CONNECTOR("one step, from stream to stream, on the Quarkus connector and on Spring's listener container");

    private final String description;

    Workload(String description) {
        this.description = description;
    }

    String description() {
        return description;
    }

    boolean sendsMail() {
        return this == SMTP || this == IDLE;
    }

    boolean suitsThePeer() {
        return this == CHECKOUT || this == SMTP || this == HOT_SKU;
    }

    List<Role> services() {
        return sendsMail() ? List.of(Role.standard()) : List.of(Role.API, Role.INVENTORY, Role.PAYMENT);
    }

    Map<String, String> paymentSettings() {
        return switch (this) {
            case SLOW_GATEWAY -> Map.of("ORDERFLOW_SANDBOX_DELAY", "200ms");
            case SCALE -> Map.of("ORDERFLOW_SANDBOX_DELAY", "200ms", "ORDERFLOW_CONCURRENCY", "50");
            default -> Map.of();
        };
    }

    /**
     * How many orders may be unfinished at the top rate. Where one worker is far slower than intake, this keeps it busy
     * without turning seconds of load into minutes of draining.
     */
    long mostUnfinished() {
        return switch (this) {
            case SMTP -> 4_000;
            case SCALE -> 1_000;
            default -> Integer.MAX_VALUE;
        };
    }

    /** As the command line spells it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
