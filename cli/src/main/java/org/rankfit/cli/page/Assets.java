package org.rankfit.cli.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The style sheet and the script that every page carries. */
final class Assets {

    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    static final String STYLE = read(UPLOT + "dist/uPlot.min.css", "page.css", "series.css");

    static final String SCRIPT = read(
            UPLOT + "dist/uPlot.iife.min.js",
            "packed.js",
            "charts.js",
            "lines.js",
            "map.js",
            "clock.js",
            "trace.js",
            "painter.js",
            "controls.js",
            "picker.js",
            "series.js",
            "start.js");

    /** uPlot's licence asks to go with every copy. */
    static final String NOTICE = "The script holds uPlot.\n" + read(UPLOT + "LICENSE");

    /** A browser then fetches nothing and runs no other script, whatever a label may hold. */
    static final String POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + sha256(SCRIPT) + "'";

    private Assets() {}

    private static String read(String... resources) {
        return Stream.of(resources).map(Assets::readOne).collect(Collectors.joining("\n"));
    }

    private static String readOne(String resource) {
        try (InputStream in = Objects.requireNonNull(Assets.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String sha256(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every Java has SHA-256", e);
        }
    }
}
