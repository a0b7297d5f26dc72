package dev.orderflow.api.admin;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.records.OrderRecords;
import dev.orderflow.shop.store.AwaitedWork;
import dev.orderflow.shop.store.Store;
import dev.orderflow.shop.store.Streams;
import dev.orderflow.shop.view.OrderView;
import dev.orderflow.streams.admin.Retries;
import dev.orderflow.streams.admin.Retry;
import dev.orderflow.streams.admin.SubjectEntries;
import dev.orderflow.streams.deadletter.DeadLetter;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.topology.Group;
import dev.orderflow.streams.topology.Partition;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An order with all that Redis holds about it.
 *
 * @param order null if it is damaged
 * @param damage why it cannot be trusted
 * @param stored the hash of an order that cannot be read, field by field
 * @param refundable the money that refunds have left
 * @param setAside the work that it waits for although an operator discarded its dead letter
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record OrderTrail(
        @Nullable OrderView order,
        @Nullable String damage,
        @Nullable Map<String, String> stored,
        @Nullable String refundable,
        String partition,
        List<String> setAside,
        List<SubjectEntries.Found> entries,
        List<Retry> retries,
        List<DeadLetter> deadLetters) {

    /** How many of a partition's retries, dead letters and hints are searched. */
    private static final int SEARCHED = 2_000;

    static OrderTrail ofDamaged(Partition partition, String damage, Map<String, String> stored) {
        return new OrderTrail(null, damage, stored, null, partition.tag(), List.of(), List.of(), List.of(), List.of());
    }

    /** It blocks. */
    static OrderTrail of(Store store, OrderRecords records) {
        Order order = records.order();
        Partition partition = store.partitionOf(order.id());
        Future<List<SubjectEntries.Found>> entries = entries(store, partition, order);
        Future<List<Retry>> retries =
                new Retries(store.redis(), store.topology()).about(partition, Streams.ORDER_ID, order.id(), SEARCHED);
        Future<List<DeadLetter>> deadLetters =
                store.deadLetters().about(partition, Streams.ORDER_ID, order.id(), SEARCHED);
        List<String> faults = records.ownFaults();
        return new OrderTrail(
                OrderView.of(order),
                faults.isEmpty() ? null : "Order " + order.id() + " is damaged: " + String.join(", and ", faults) + ".",
                null,
                order.money().left().amount(),
                partition.tag(),
                records.awaitedMoves().stream()
                        .filter(records::isSetAside)
                        .map(AwaitedWork::what)
                        .toList(),
                EventLoop.await(entries),
                EventLoop.await(retries),
                EventLoop.await(deadLetters));
    }

    /** The order's history tells where its events lie. Its retries and hints can have come at any time since. */
    private static Future<List<SubjectEntries.Found>> entries(Store store, Partition partition, Order order) {
        var search = new SubjectEntries(store.redis(), partition, Streams.ORDER_ID, order.id());
        List<Future<List<SubjectEntries.Found>>> reads = new ArrayList<>();
        order.history().forEach((fact, at) -> reads.add(search.addedAt(Streams.announcing(fact.transition()), at)));
        Stream.concat(
                        Stream.of(Streams.PAYMENT_HINTS),
                        store.topology().groups().stream().map(Group::retryStream))
                .forEach(stream -> reads.add(search.addedSince(stream, order.placedAt(), SEARCHED)));
        return Futures.each(reads, read -> read).map(pages -> {
            Map<String, SubjectEntries.Found> once = new LinkedHashMap<>();
            pages.stream()
                    .flatMap(List::stream)
                    .forEach(found ->
                            once.put(found.stream() + " " + found.entry().id(), found));
            return once.values().stream()
                    .sorted(Comparator.comparing(found -> found.entry().at()))
                    .toList();
        });
    }
}
