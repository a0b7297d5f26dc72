package dev.orderflow.api.http;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares texts as a person would: without regard to letter case, accents, spaces and punctuation. */
public final class SearchText {
    private static final int MAX_LENGTH = 300;
    private static final Pattern IGNORED = Pattern.compile("[^\\p{L}\\p{N}]+");

    private final String given;
    private final List<String> words;

    /** Reads the parameter {@code q}. */
    public SearchText(String parameter) {
        this.given = Text.parameter("q", parameter, MAX_LENGTH).strip();
        this.words = Stream.of(given.split("\\s+", -1))
                .map(SearchText::plain)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    public String given() {
        return given;
    }

    /** Whether every word is part of one of the texts. Without a word, nothing matches. */
    public boolean isIn(Stream<@Nullable String> texts) {
        String all = texts.map(text -> text == null ? "" : plain(text)).collect(joining(" "));
        return !words.isEmpty() && words.stream().allMatch(all::contains);
    }

    /** Only the letters and digits, in lower case. */
    public static String plain(String text) {
        return IGNORED.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }
}
