package org.rankfit.tests.command;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

/** A headless browser: the program that RANKFIT_CHROMIUM names, or else one on the path. */
final class Chromium {

    private static final List<String> NAMES = List.of("chromium", "chromium-browser", "google-chrome");

    private Chromium() {}

    /** Returns a command that prints a page's document and takes its picture. Skips the test if there is no browser. */
    static ProcessBuilder showing(Path page, Path picture, Path profile) {
        Optional<String> program =
                Optional.ofNullable(System.getenv("RANKFIT_CHROMIUM")).or(Chromium::onPath);
        if (program.isEmpty()) {
            String advice = "No page is opened in a browser: install Chromium, or name it in RANKFIT_CHROMIUM.";
            System.err.println(advice);
            Assumptions.abort(advice);
        }
        List<String> command = new ArrayList<>(List.of(
                program.orElseThrow(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--enable-logging=stderr",
                "--user-data-dir=" + profile,
                "--window-size=1200,1000",
                "--dump-dom",
                "--screenshot=" + picture));
        // Chromium will not start its sandbox as root.
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.add(page.toUri().toString());
        return new ProcessBuilder(command);
    }

    private static Optional<String> onPath() {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .flatMap(folder -> NAMES.stream().map(name -> new File(folder, name)))
                .filter(File::canExecute)
                .map(File::getPath)
                .findFirst();
    }
}
