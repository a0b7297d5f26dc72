package dev.orderflow.api.audit;

import dev.orderflow.shop.domain.Order;
import dev.orderflow.streams.redis.Digests;
import io.netty.util.collection.LongObjectHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The orders that were paid when an audit began. Each takes eight bytes, so that millions fit in the heap. */
final class PaidOrders {
    private final long[] digests;
    private final LongObjectHashMap<Long> refundedUnits = new LongObjectHashMap<>();
    private final BitSet withCharge = new BitSet();

    /** @param paid may have an order twice */
    PaidOrders(Stream<Order> paid) {
        LongStream.Builder all = LongStream.builder();
        paid.forEach(order -> {
            long digest = Digests.asLong(order.id());
            long refunded = order.money().refunded().units();
            all.add(digest);
            if (refunded > 0) {
                refundedUnits.put(digest, Long.valueOf(refunded));
            }
        });
        this.digests = all.build().toArray();
        Arrays.sort(digests);
    }

    /** Returns what the order had refunded when the audit began. */
    long noteCharge(String orderId) {
        long digest = Digests.asLong(orderId);
        int index = Arrays.binarySearch(digests, digest);
        if (index >= 0) {
            withCharge.set(index);
        }
        return refundedUnits.containsKey(digest) ? refundedUnits.get(digest) : 0;
    }

    boolean lacksCharge(String orderId) {
        int index = Arrays.binarySearch(digests, Digests.asLong(orderId));
        return index >= 0 && !withCharge.get(index);
    }

    /** False also if an order was given twice. */
    boolean allHaveCharges() {
        return withCharge.cardinality() == digests.length;
    }
}
