package dev.orderflow.api.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.orderflow.api.http.Problem;
import dev.orderflow.api.http.SearchText;
import dev.orderflow.shop.stockstore.Catalog;
import dev.orderflow.shop.stockstore.Product;
import dev.orderflow.streams.redis.EventLoop;
import dev.orderflow.streams.redis.Futures;
import dev.orderflow.streams.redis.Redis;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds products by reading the catalog in the order of its SKUs. */
@Singleton
final class ProductSearch {
    private static final int READ_AT_ONCE = 500;

    private final Catalog catalog;
    private final EventLoop loop;

    ProductSearch(Catalog catalog, Redis redis) {
        this.catalog = catalog;
        this.loop = redis.loop();
    }

    /** Reads the parameters {@code q} and {@code state}. */
    static Predicate<Product> filter(@Nullable String q, @Nullable String state) {
        Predicate<Product> inState = switch (requireNonNullElse(state, "")) {
            case "" -> product -> true;
            case "sold-out" -> product -> product.active() && product.tracked() && product.available() <= 0;
            case "inactive" -> product -> !product.active();
            default -> throw Problem.badRequest("state must be sold-out or inactive.");
        };
        if (q == null) {
            return inState;
        }
        var text = new SearchText(q);
        return inState.and(product -> text.isIn(Stream.of(product.sku(), product.name())));
    }

    /** At least this many matches after a SKU, or all that there are. */
    Future<List<Product>> find(Predicate<Product> wanted, @Nullable String after, int count) {
        List<Product> found = new ArrayList<>();
        List<Product> last = new ArrayList<>();
        return Futures.repeat(
                        loop,
                        () -> catalog.page(
                                        last.isEmpty()
                                                ? after
                                                : last.get(last.size() - 1).sku(),
                                        last.isEmpty() ? count : READ_AT_ONCE)
                                .map(page -> {
                                    page.stream().filter(wanted).forEach(found::add);
                                    last.clear();
                                    return last.addAll(page) && found.size() < count;
                                }))
                .map(found);
    }
}
