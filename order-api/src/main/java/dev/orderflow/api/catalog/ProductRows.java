package dev.orderflow.api.catalog;

import dev.orderflow.api.catalog.sheet.Fault;
import dev.orderflow.api.catalog.sheet.Numbers;
import dev.orderflow.api.catalog.sheet.Sheet;
import dev.orderflow.api.http.Text;
import dev.orderflow.shop.domain.Money;
import dev.orderflow.shop.stockstore.Catalog;
import dev.orderflow.shop.stockstore.Listing;
import dev.orderflow.streams.redis.Digests;
import io.netty.util.collection.LongObjectHashMap;
import io.netty.util.collection.LongObjectMap;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one catalog file into updates, and collects what is wrong with them. */
final class ProductRows {
    private static final int MAX_FAULTS = 100;
    private static final int MAX_QUOTED = 40;

    /** A cell that was formatted as money is saved with its symbol or code. */
    private static final Pattern UNIT = Pattern.compile("^([A-Z]{0,2}\\p{Sc}|[A-Z]{3})\\h?|\\h?(\\p{Sc}|[A-Z]{3})$");

    private static final Pattern ROUNDED_BARCODE = Pattern.compile("\\d[.,]\\d+E\\+\\d+");
    private static final Pattern BREAK = Pattern.compile("[\\t\\v]+");

    private final Numbers numbers = new Numbers();
    private final IntSummaryStatistics widths = new IntSummaryStatistics();
    private final Map<Currency, List<String>> homeSymbols = new HashMap<>();

    /** By a digest of the SKU, as the SKUs of a large file would take a third of the heap. */
    private final LongObjectMap<Long> lineBySku = new LongObjectHashMap<>();

    private final List<Fault> faults = new ArrayList<>();

    private final Layout layout;
    private final String defaultCurrency;

    /** The default currency is for rows that name none, and may be empty. */
    ProductRows(Layout layout, String defaultCurrency) {
        this.layout = layout;
        this.defaultCurrency = defaultCurrency;
    }

    /** A row, with the cells that its layout puts in place of its own. */
    private record Cells(Sheet.Row row, Map<String, String> replaced) {
        String get(String column) {
            return replaced.getOrDefault(column, row.cell(column));
        }
    }

    /** Call this with every row before reading any. */
    void learnFrom(Sheet.Row row) {
        var cells = new Cells(row, layout.cells(row));
        widths.accept(row.width());
        numbers.learnFrom(UNIT.matcher(cells.get("price")).replaceFirst(""));
        numbers.learnFrom(cells.get("stock"));
        numbers.learnFrom(cells.get("onHand"));
    }

    /** Empty from the first fault on. Refuses the file when it has too many. */
    Optional<Catalog.Update> read(Sheet.Row row) {
        if (row.overflows(widths.getCount() > 1 && widths.getMin() == widths.getMax())) {
            add(new Fault(
                    row.line(),
                    null,
                    "The row has more cells than the header. Put a cell with a separator in quotes."));
            return Optional.empty();
        }
        var cells = new Cells(row, layout.cells(row));
        String sku = cell(cells, "sku", text -> sku(text.startsWith("'") ? text.substring(1) : text, row.line()));
        String name = cell(
                cells,
                "name",
                text -> Text.line(BREAK.matcher(TextCells.read(text)).replaceAll(" "), Listing.MAX_NAME_LENGTH));
        String currency =
                cell(cells, "currency", text -> Listing.validCurrency(text.isEmpty() ? defaultCurrency : text));
        Money price = currency == null ? null : cell(cells, "price", text -> price(text, currency));
        Long stock = optionalCell(cells, "stock", this::count);
        Long onHand = optionalCell(cells, "onHand", this::count);
        Boolean active = optionalCell(cells, "active", ProductRows::yesOrNo);
        Boolean tracked = optionalCell(cells, "tracked", ProductRows::yesOrNo);
        return sku == null || name == null || price == null || !faults.isEmpty()
                ? Optional.empty()
                : Optional.of(new Catalog.Update(sku, name, price, stock, onHand, active, tracked));
    }

    void requireNoFaults() {
        if (!faults.isEmpty()) {
            throw Fault.refuse(400, faults);
        }
    }

    /** The line of a SKU that has been read. */
    long lineOf(String sku) {
        return lineBySku.get(Digests.asLong(sku));
    }

    private static boolean yesOrNo(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "1" -> true;
            case "false", "no", "0" -> false;
            default -> throw new IllegalArgumentException("must be true or false, yes or no, or 1 or 0");
        };
    }

    private String sku(String text, long line) {
        if (ROUNDED_BARCODE.matcher(text).matches()) {
            throw new IllegalArgumentException(
                    "is a long number that a spreadsheet has rounded. Format the column as text");
        }
        Long earlier = lineBySku.putIfAbsent(Digests.asLong(Skus.valid(text)), line);
        if (earlier != null) {
            throw new IllegalArgumentException("is also on line " + earlier + ". Give each product once");
        }
        return text;
    }

    private Money price(String text, String currency) {
        Matcher unit = UNIT.matcher(text);
        if (unit.find() && !isUnitOf(currency, unit.group(unit.group(1) == null ? 2 : 1))) {
            throw new IllegalArgumentException("is not in the row's currency, " + currency + ". Give the number alone");
        }
        return Listing.validPrice(numbers.read(unit.replaceFirst("")), currency);
    }

    private long count(String text) {
        BigDecimal count = numbers.read(text).stripTrailingZeros();
        if (count.scale() > 0 || count.signum() < 0 || count.compareTo(BigDecimal.valueOf(Catalog.MAX_STOCK)) > 0) {
            throw new IllegalArgumentException("must be a whole number from 0 to " + Catalog.MAX_STOCK);
        }
        return count.longValueExact();
    }

    private <T> @Nullable T optionalCell(Cells cells, String column, Function<String, T> read) {
        return cells.get(column).isEmpty() ? null : cell(cells, column, read);
    }

    private <T> @Nullable T cell(Cells cells, String column, Function<String, T> read) {
        String text = cells.get(column);
        try {
            return read.apply(text);
        } catch (IllegalArgumentException broken) {
            String quoted = text.length() > MAX_QUOTED ? "" : " '" + text + "'";
            add(new Fault(
                    cells.row().line(),
                    column,
                    column + (text.isEmpty() ? " is empty" : quoted + " " + broken.getMessage()) + "."));
            return null;
        }
    }

    private void add(Fault fault) {
        faults.add(fault);
        if (faults.size() == MAX_FAULTS) {
            requireNoFaults();
        }
    }

    private boolean isUnitOf(String code, String unit) {
        Currency currency = Currency.getInstance(code);
        return unit.equals(code)
                || currency.getSymbol(Locale.US).endsWith(unit)
                || homeSymbols
                        .computeIfAbsent(currency, ProductRows::symbolsAtHome)
                        .contains(unit);
    }

    /** As the countries that use the currency write it: in Singapore and in Chile, that is a plain $. */
    private static List<String> symbolsAtHome(Currency currency) {
        Set<String> countries = Locale.getISOCountries(Locale.IsoCountryCode.PART1_ALPHA2);
        return Stream.of(Locale.getAvailableLocales())
                .filter(locale -> countries.contains(locale.getCountry()))
                .filter(locale -> currency.equals(Currency.getInstance(locale)))
                .map(currency::getSymbol)
                .distinct()
                .toList();
    }
}
