package dev.orderflow.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderflow.launcher.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocLinksIT {
    private static final Set<String> NOT_OURS = Set.of("target", "data", "node_modules", ".git", ".tools");
    private static final Pattern CODE = Pattern.compile("(?s)```.*?```|`[^`\\n]*`");

    /** The target of an inline link or image, or of a reference's definition. */
    private static final Pattern TARGET = Pattern.compile("(?m)(?:]\\(|^\\[[^]]+]: +)([^\\s)]+)");

    @Test
    void everyRelativeLinkLeadsToAFileAndToOneHeadingInIt() throws IOException {
        var targets = new ArrayList<Path>();
        var broken = new ArrayList<String>();
        for (Path page : pagesIn(Home.folder())) {
            for (String link : all(TARGET, CODE.matcher(Files.readString(page)).replaceAll(""))) {
                if (!link.matches("[a-z]+:.*")) {
                    String[] parts = link.split("#", 2);
                    Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                    targets.add(target);
                    if (Files.notExists(target)
                            || (parts.length == 2 && Collections.frequency(anchorsOf(target), parts[1]) != 1)) {
                        broken.add(Home.folder().relativize(page) + " links to " + link);
                    }
                }
            }
        }

        assertThat(targets).isNotEmpty();
        assertThat(broken).isEmpty();
    }

    @Test
    void eachCommandIsInTheFilesThatTheMapNamesForIt() throws IOException {
        Path page = Home.folder().resolve("docs/consumer-groups.md");
        String text = Files.readString(page);
        List<String> rows = all(Pattern.compile("(?m)^\\| (`[A-Z]+[^|]*` \\|.*)"), text.split("## Traps", 2)[0]);

        assertThat(rows).isNotEmpty();
        for (String row : rows) {
            String command = row.split("[` ]", 3)[1];
            for (String file : all(Pattern.compile("\\[(.+?)]"), row)) {
                List<String> defined = all(Pattern.compile(Pattern.quote("[" + file + "]: ") + "(.+)"), text);
                assertThat(defined).as("the link to %s", file).hasSize(1);
                assertThat(page.resolveSibling(defined.get(0))).content().containsPattern("['\".]" + command + "\\b");
            }
        }
    }

    /** As GitHub makes them from the headings. */
    private static List<String> anchorsOf(Path page) throws IOException {
        return all(Pattern.compile("(?m)^#+ (.+)"), Files.readString(page).replaceAll("(?s)```.*?```", "")).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static List<String> all(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }

    private static List<Path> pagesIn(Path folder) throws IOException {
        var pages = new ArrayList<Path>();
        try (Stream<Path> children = Files.list(folder)) {
            for (Path child : children.toList()) {
                String name = child.getFileName().toString();
                if (name.endsWith(".md")) {
                    pages.add(child);
                } else if (Files.isDirectory(child) && !NOT_OURS.contains(name)) {
                    pages.addAll(pagesIn(child));
                }
            }
        }
        return pages;
    }
}
