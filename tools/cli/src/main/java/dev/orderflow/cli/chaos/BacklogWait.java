package dev.orderflow.cli.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderflow.launcher.Call;
import dev.orderflow.launcher.Reply;
import dev.orderflow.launcher.Wait;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient.Audit;
import java.time.Duration;

/** Waits for a shop to finish its work, for as long as its backlog shrinks. */
final class BacklogWait {
    private static final Duration NO_PROGRESS_LIMIT = Duration.ofSeconds(90);
    private static final Duration LOOK_EVERY = Duration.ofMillis(400);
    private static final Duration LONGEST_CATCH_UP = Duration.ofSeconds(20);
    private static final int FREE_AUDITS = 3;

    private BacklogWait() {}

    /** The first settled audit with no order waiting for its buyer, or the audit as it is once the backlog has stopped shrinking. */
    static Audit await(Shop shop) {
        long leastWork = Long.MAX_VALUE;
        long mostHints = 0;
        int audits = 0;
        long lastProgress = System.nanoTime();
        while (System.nanoTime() - lastProgress < NO_PROGRESS_LIMIT.toNanos()) {
            Reply streams = shop.client().call("GET", "/admin/streams").send();
            long work = streams.isOk() ? workLeft(streams.json()) : Long.MAX_VALUE;
            long hints = hintsAdded(streams.json());
            if (work < leastWork || hints > mostHints) {
                leastWork = Math.min(work, leastWork);
                mostHints = Math.max(hints, mostHints);
                lastProgress = System.nanoTime();
            }
            if (work == 0 && noOrderWaits(shop)) {
                long began = System.nanoTime();
                Reply reply = shop.client().auditing().send();
                // On a large store one audit outlasts the limit, so the first few do not count against it.
                lastProgress += ++audits <= FREE_AUDITS ? System.nanoTime() - began : 0;
                if (reply.isOk() && reply.as(Audit.class).settled() && noOrderWaits(shop)) {
                    return reply.as(Audit.class);
                }
            }
            Wait.pause(LOOK_EVERY);
        }
        return shop.client().audit();
    }

    /** Waits until so few entries are left, but not for workers that are stuck. The final check finds those. */
    static void awaitAtMost(Shop shop, Requests requests, int entries) {
        Call streams = shop.client().call("GET", "/admin/streams");
        long began = System.nanoTime();
        while (backlog(requests.retryUntilAccepted(streams).json()) > entries
                && System.nanoTime() - began < LONGEST_CATCH_UP.toNanos()) {
            Wait.pause(LOOK_EVERY.dividedBy(2));
        }
    }

    /** A waiting order is in no backlog, and an audit is settled in spite of it. */
    private static boolean noOrderWaits(Shop shop) {
        Reply reply = shop.client()
                .call("GET", "/orders?status=awaiting-payment&limit=1")
                .send();
        return reply.isOk() && reply.json().path("items").isEmpty();
    }

    /** Webhooks that are sent again can come minutes after the last order, and each is new work. */
    private static long hintsAdded(JsonNode streams) {
        long added = 0;
        for (JsonNode stream : streams.path("items")) {
            if (stream.path("stream").asText().equals("payment-hints")) {
                added += stream.path("added").asLong();
            }
        }
        return added;
    }

    /** An entry counts for more the earlier its stream, so that passing work on is progress too. */
    private static long workLeft(JsonNode streams) {
        long work = 0;
        for (JsonNode stream : streams.path("items")) {
            long weight = switch (stream.path("stream").asText()) {
                case "orders" -> 16;
                case "inventory-results", "order-changes" -> 4;
                default -> 1;
            };
            work += weight * backlog(stream);
        }
        return work;
    }

    /** Of all groups in this part of the reply. */
    private static long backlog(JsonNode part) {
        return part.findValues("backlog").stream().mapToLong(JsonNode::asLong).sum();
    }
}
