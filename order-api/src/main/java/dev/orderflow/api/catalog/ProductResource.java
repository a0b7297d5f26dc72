package dev.orderflow.api.catalog;

import static io.vertx.core.Future.failedFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderflow.api.http.Json;
import dev.orderflow.api.http.Page;
import dev.orderflow.api.http.Pages;
import dev.orderflow.api.http.Problem;
import dev.orderflow.shop.domain.Money;
import dev.orderflow.shop.stockstore.Catalog;
import dev.orderflow.shop.stockstore.CountRule;
import dev.orderflow.shop.stockstore.Listing;
import dev.orderflow.shop.stockstore.Product;
import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/products")
@Produces("application/json")
final class ProductResource {
    private final Catalog catalog;
    private final ProductSearch search;
    private final CatalogImport imports;
    private final Pages pages;

    ProductResource(Catalog catalog, ProductSearch search, CatalogImport imports, Pages pages) {
        this.search = search;
        this.catalog = catalog;
        this.imports = imports;
        this.pages = pages;
    }

    @GET
    public CompletionStage<Void> list(
            RoutingContext context,
            @RestQuery @Nullable String q,
            @RestQuery @Nullable String state,
            @RestQuery @Nullable String cursor,
            @RestQuery @Nullable String limit) {
        int size = Page.limit(limit);
        String after = cursor == null ? null : skuOf(cursor);
        Predicate<Product> wanted = ProductSearch.filter(q, state);
        return pages.send(
                context,
                () -> search.find(wanted, after, size + 1)
                        .map(products -> Page.of(products, size, ProductResource::cursorOf)));
    }

    @POST
    @Consumes("text/csv")
    public CatalogImport.Result importCsv(
            @RestQuery @Nullable String counts, @RestQuery @Nullable String currency, InputStream body)
            throws IOException {
        return imports.run(body, countRule(counts), currency == null ? "" : currency(currency));
    }

    @GET
    @Path("{sku}")
    public CompletionStage<Product> get(@RestPath String sku) {
        return find(sku).toCompletionStage();
    }

    @PUT
    @Path("{sku}")
    @Consumes("application/json")
    public CompletionStage<Product> put(@RestPath String sku, byte[] body) {
        return catalog.put(update(sku, Json.parse(body)))
                .compose(conflicts -> conflicts.isEmpty()
                        ? find(sku)
                        : failedFuture(Problem.conflict(conflicts.get(0).detail())))
                .toCompletionStage();
    }

    @POST
    @Path("{sku}/restock")
    @Consumes("application/json")
    public CompletionStage<Product> restock(
            @RestPath String sku, @RestHeader("Idempotency-Key") @Nullable String key, byte[] body) {
        Json field = Json.parse(body).object(List.of("quantity")).get("quantity");
        long quantity = field.integer(-Catalog.MAX_STOCK, Catalog.MAX_STOCK);
        if (quantity == 0) {
            throw field.invalid("must not be 0. Give the units to add, or a negative number to write units off");
        }
        return catalog.restock(sku, quantity, key)
                .compose(result -> switch (result) {
                    case DONE -> find(sku);
                    case NO_PRODUCT -> throw noProduct();
                    case KEY_REUSED ->
                        throw Problem.unprocessable(
                                "This Idempotency-Key was used with another quantity. Use a new key.");
                    case TOO_MANY ->
                        throw Problem.unprocessable("quantity would take the stock past " + Catalog.MAX_STOCK + ".");
                    case TOO_FEW ->
                        find(sku).<Product>map(product -> {
                            throw Problem.conflict("quantity writes off more than the " + product.available()
                                    + " units that are available. Units that orders hold cannot be written off.");
                        });
                })
                .toCompletionStage();
    }

    private Future<Product> find(String sku) {
        return catalog.products(List.of(sku))
                .map(found -> found.stream().findFirst().orElseThrow(ProductResource::noProduct));
    }

    private static Catalog.Update update(String sku, Json body) {
        try {
            Skus.valid(sku);
        } catch (IllegalArgumentException broken) {
            throw Problem.badRequest("sku " + broken.getMessage() + ".");
        }
        body.object(List.of("name", "price", "currency", "onHand", "stock", "active", "tracked"));
        String name = body.get("name").text(Listing.MAX_NAME_LENGTH);
        Json code = body.get("currency");
        String currency = code.check(() -> Listing.validCurrency(code.text(16)));
        Json amount = body.get("price");
        Money price = amount.check(() -> Listing.validPrice(amount.decimal(), currency));
        Long stock = body.get("stock").ifPresent(count -> count.integer(0, Catalog.MAX_STOCK));
        Long onHand = body.get("onHand").ifPresent(count -> count.integer(0, Catalog.MAX_STOCK));
        Boolean active = body.get("active").ifPresent(Json::bool);
        return new Catalog.Update(
                sku, name, price, stock, onHand, active, body.get("tracked").ifPresent(Json::bool));
    }

    private static String currency(String parameter) {
        try {
            return Listing.validCurrency(parameter);
        } catch (IllegalArgumentException broken) {
            throw Problem.badRequest("currency " + broken.getMessage() + ".");
        }
    }

    private static CountRule countRule(@Nullable String parameter) {
        if (parameter == null) {
            return CountRule.GUARD;
        }
        return switch (parameter) {
            case "keep" -> CountRule.KEEP;
            case "replace" -> CountRule.REPLACE;
            default -> throw Problem.badRequest("counts must be keep or replace.");
        };
    }

    private static Problem noProduct() {
        return Problem.notFound("There is no product with this sku.");
    }

    /** Encoded, so that it can go into a query string as it is. */
    private static String cursorOf(Product product) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(product.sku().getBytes(UTF_8));
    }

    private static String skuOf(String cursor) {
        try {
            return Skus.valid(new String(Base64.getUrlDecoder().decode(cursor), UTF_8));
        } catch (IllegalArgumentException broken) {
            throw Page.badCursor();
        }
    }
}
