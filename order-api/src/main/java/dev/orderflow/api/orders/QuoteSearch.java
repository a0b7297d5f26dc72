package dev.orderflow.api.orders;

import dev.orderflow.api.http.Problem;
import dev.orderflow.api.http.SearchText;
import dev.orderflow.shop.domain.Order;
import dev.orderflow.shop.domain.OrderIds;
import dev.orderflow.shop.domain.Payment;
import dev.orderflow.shop.domain.Purchase;
import dev.orderflow.shop.orderstore.IndexScan;
import dev.orderflow.shop.orderstore.OrderFilter;
import dev.orderflow.shop.orderstore.Orders;
import dev.orderflow.shop.orderstore.TimeRange;
import dev.orderflow.shop.store.Store;
import dev.orderflow.streams.redis.Futures;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds orders by whatever a buyer quotes. An order's id, an e-mail address and a user id are looked up. For anything
 * else the orders are read, newest first, and a page ends after a number of them even if none has matched.
 */
@Singleton
final class QuoteSearch {
    private static final int READ_PER_PAGE = 2_000;
    private static final int SHORTEST_PART_OF_AN_ID = 6;
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final Pattern ADDRESS = Pattern.compile("[^\\s<>()\",;:]+@[^\\s<>()\",;:]*[\\p{L}\\p{N}]");

    private final Store store;
    private final Orders orders;
    private final OrderSearch search;

    QuoteSearch(Store store, Orders orders, OrderSearch search) {
        this.store = store;
        this.orders = orders;
        this.search = search;
    }

    /** The filter narrows by status and time. */
    Future<OrderPage.View> page(SearchText quote, OrderFilter filter, @Nullable String cursor, int limit) {
        if (filter.userId() != null || filter.email() != null) {
            throw Problem.badRequest("q cannot be given together with userId or email.");
        }
        return byId(quote, filter)
                .compose(named -> named.map(Future::succeededFuture)
                        .orElseGet(() -> buyer(quote)
                                .compose(buyer -> buyer.map(found -> search.page(
                                                new OrderFilter(
                                                        found.userId(),
                                                        found.email(),
                                                        filter.status(),
                                                        filter.placed()),
                                                cursor,
                                                limit))
                                        .orElseGet(() -> byReading(quote, filter, cursor, limit)))));
    }

    /** Empty if the text names no stored order. */
    private Future<Optional<OrderPage.View>> byId(SearchText quote, OrderFilter filter) {
        List<String> ids = Stream.concat(WORD_BREAK.splitAsStream(quote.given()), Stream.of(quote.given()))
                .map(word -> OrderIds.respelt(SearchText.plain(word)))
                .filter(OrderIds::isValid)
                .distinct()
                .toList();
        return Futures.each(ids, id -> OrderScan.read(orders, new IndexScan.Row(0, id)))
                .map(read -> {
                    List<OrderScan.Found> found =
                            read.stream().flatMap(Optional::stream).toList();
                    var page = new OrderPage(ids.size());
                    page.fill(matching(
                            found,
                            order -> filter.matches(order) && filter.placed().contains(order.placedAt())));
                    return found.isEmpty() ? Optional.empty() : Optional.of(page.view());
                });
    }

    /** The address in the text, or else the text as a user id, if that has any order. */
    private Future<Optional<OrderFilter>> buyer(SearchText quote) {
        Matcher address = ADDRESS.matcher(quote.given());
        List<OrderFilter> buyers = new ArrayList<>();
        if (address.find()) {
            buyers.add(new OrderFilter(null, address.group(), null, TimeRange.ALL));
        }
        buyers.add(new OrderFilter(quote.given(), null, null, TimeRange.ALL));
        return Futures.each(buyers, buyer -> search.scan(buyer).next())
                .map(first -> IntStream.range(0, buyers.size())
                        .filter(i -> !first.get(i).isEmpty())
                        .mapToObj(buyers::get)
                        .findFirst());
    }

    private Future<OrderPage.View> byReading(SearchText quote, OrderFilter filter, @Nullable String cursor, int limit) {
        OrderScan scan = search.scan(filter, OrderPage.place(cursor, IndexScan.NEWEST));
        var page = new OrderPage(limit);
        var read = new AtomicInteger();
        return Futures.repeat(
                        store.redis().loop(),
                        () -> scan.next().map(batch -> {
                            page.fill(matching(batch, order -> mentions(order, quote)));
                            if (!page.hasEnded() && !batch.isEmpty() && read.addAndGet(batch.size()) >= READ_PER_PAGE) {
                                page.endAt(batch.get(batch.size() - 1).placedAt());
                            }
                            return !page.hasEnded() && !batch.isEmpty();
                        }))
                .map(ended -> page.view());
    }

    /** A damaged order may be the one that is wanted, so it is kept. */
    private static List<OrderScan.Found> matching(List<OrderScan.Found> batch, Predicate<Order> wanted) {
        return batch.stream()
                .filter(found -> !(found instanceof OrderScan.Whole whole) || wanted.test(whole.order()))
                .toList();
    }

    private static boolean mentions(Order order, SearchText quote) {
        Purchase purchase = order.purchase();
        Payment payment = order.payment();
        String part = OrderIds.respelt(SearchText.plain(quote.given()));
        return (part.length() >= SHORTEST_PART_OF_AN_ID && order.id().contains(part))
                || quote.isIn(Stream.concat(
                        purchase.shippingAddress().values().stream(),
                        Stream.of(
                                purchase.userId(),
                                purchase.email(),
                                purchase.metadata(),
                                order.shipment().trackingNumber(),
                                payment == null ? null : payment.reference())));
    }
}
