package dev.orderflow.shop.orderstore;

import dev.orderflow.shop.domain.Status;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.Digests;
import dev.orderflow.streams.topology.Partition;
import java.util.Arrays;
import java.util.Base64;

/** The keys of the order store. No name holds a user's text. */
final class OrderKeys {
    /** Matches every {@link #order}. */
    static final String ALL_ORDERS = "order:{*";

    /** Sorted set with the one member {@code before}. Its score is the latest date of any purge, in epoch ms. */
    static final String PURGED = "orderflow:purged";

    private OrderKeys() {}

    /** Hash: see {@link OrderHash}. */
    static String order(Partition partition, String orderId) {
        return "order:" + partition.tag() + ":" + orderId;
    }

    static String order(Store store, String orderId) {
        return order(store.partitionOf(orderId), orderId);
    }

    /** Sorted set of order ids, by the microsecond in which each was placed. */
    static String byStatus(Status status, Partition partition) {
        return "by-status:" + status.label() + ":" + partition.tag();
    }

    /**
     * Sorted set of one user's orders, like {@link #byStatus}. Small sets cost less than one large one for all users.
     */
    static String byUser(String userId, Partition partition) {
        return "by-user:" + partition.tag() + ":" + digest(userId);
    }

    /** Sorted set of the orders with one e-mail address in any letter case, like {@link #byUser}. */
    static String byEmail(String email, Partition partition) {
        return "by-email:" + partition.tag() + ":" + digest(OrderFilter.lowerCase(email));
    }

    /** Sorted set of {@code <order id> <movement id>}, by the microsecond in which the money moved. */
    static String ledger(Partition partition) {
        return "ledger:" + partition.tag();
    }

    /** String: exists while a worker is making this refund. It expires. */
    static String refunding(Partition partition, String orderId, String refundId) {
        return "refunding:" + partition.tag() + ":" + orderId + ":" + refundId;
    }

    /** Hash: each kind of change to a charge, such as a dispute, to how often it has been seen. */
    static String chargeChanges(Partition partition) {
        return "charge-changes:" + partition.tag();
    }

    /** Sorted set of {@code <order id>.<kind of change>}, by the millisecond, until the owner has dealt with each. */
    static String attention(Partition partition) {
        return "attention:" + partition.tag();
    }

    /** Set of the ids of orders whose purge has begun and not ended. */
    static String purging(Partition partition) {
        return "purging:" + partition.tag();
    }

    /** Set of the ids of erased orders whose stream entries and mails have still to be removed. */
    static String erasing(Partition partition) {
        return "erasing:" + partition.tag();
    }

    /**
     * Pub/Sub channel: see {@link ChangeNotice}. All databases of a Redis share its channels, so it names the store.
     */
    static String changes(Store store, String tag) {
        return "changes:" + store.id() + ":" + tag;
    }

    private static String digest(String text) {
        return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(Digests.sha256(text), 12));
    }
}
