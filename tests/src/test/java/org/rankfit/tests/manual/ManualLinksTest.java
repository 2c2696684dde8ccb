package org.rankfit.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualLinksTest {

    private static final Pattern LINK = Pattern.compile("(?:\\]\\(|src=\")([^)\"]+)");

    static Stream<Page> pages() throws IOException {
        return Stream.concat(
                Page.manual().stream(), Stream.of(new Page("CHANGELOG.md"), new Page("examples/README.md")));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsToAFileAndItsHeading(Page page) {
        assertThat(links(page).stream().filter(link -> !resolves(page, link))).isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        List<String> docs = Page.manual().stream().skip(1).map(Page::name).toList();
        assertThat(links(new Page("README.md"))).containsAll(docs);
    }

    private static List<String> links(Page page) {
        return LINK.matcher(page.prose())
                .results()
                .map(link -> link.group(1))
                .filter(link -> !link.contains("://"))
                .toList();
    }

    private static boolean resolves(Page from, String link) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? from.file() : from.file().resolveSibling(parts[0]);
        return Files.exists(target)
                && (parts.length == 1 || anchors(new Page(target.toString())).anyMatch(parts[1]::equals));
    }

    /** Spells each heading as GitHub does. */
    private static Stream<String> anchors(Page page) {
        return page.prose()
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N} _-]", "")
                        .strip()
                        .replace(' ', '-'));
    }
}
