package org.rankfit.tests.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file, by its path from the repository's root. */
record Page(String name) {

    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    /** A fenced block, and any block of text that stands directly below it. */
    private static final Pattern BLOCK =
            Pattern.compile("^```(\\w*)\n(.*?)^```\n(?:```text\n(.*?)^```\n)?", Pattern.MULTILINE | Pattern.DOTALL);

    /** @param output some lines that the code prints, if the page shows any */
    record Block(String language, String code, List<String> output) {

        /** Returns the lines of a shell, with continued ones joined and without comments. */
        List<String> commands() {
            return code.replace("\\\n", " ")
                    .lines()
                    .map(line -> line.replaceFirst("(^|\\s)#.*", "").strip().replaceAll(" +", " "))
                    .filter(line -> !line.isEmpty())
                    .toList();
        }
    }

    /** Returns the README and the pages under docs/. */
    static List<Page> manual() throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
            Stream<String> docs =
                    files.map(file -> "docs/" + file.getFileName()).filter(name -> name.endsWith(".md"));
            return Stream.concat(Stream.of("README.md"), docs.sorted())
                    .map(Page::new)
                    .toList();
        }
    }

    Path file() {
        return ROOT.resolve(name);
    }

    String text() {
        try {
            return Files.readString(file());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the text outside the fenced blocks. */
    String prose() {
        return BLOCK.matcher(text()).replaceAll("");
    }

    List<Block> blocks() {
        return BLOCK.matcher(text())
                .results()
                .map(block -> new Block(
                        block.group(1),
                        block.group(2),
                        block.group(3) == null
                                ? List.of()
                                : block.group(3).lines().toList()))
                .toList();
    }

    List<Block> blocks(String language) {
        return blocks().stream()
                .filter(block -> block.language().equals(language))
                .toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
