package org.rankfit.cli;

import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.rankfit.Backend;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "info",
        description = "Show the backends, the vector width, and why any backend is unusable.",
        footer = "  rankfit info")
final class InfoCommand implements Callable<Integer> {

    private final Console console;

    InfoCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Runtime runtime = Runtime.getRuntime();
        line("rankfit", Main.Version.number());
        line("Java", Runtime.version() + ", " + System.getProperty("java.vm.name"));
        line("System", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
        line("Processors", String.valueOf(runtime.availableProcessors()));
        line("Heap limit", (runtime.maxMemory() >> 20) + " MB");
        console.print("Backends");
        line("  auto", "uses " + Backend.auto().kernels().name());
        for (Backend backend : Backend.all()) {
            line(
                    "  " + backend.name(),
                    backend.whyUnusable()
                            .map(reason -> "unusable: " + reason)
                            .orElseGet(() -> backend.kernels().description()));
        }
        return ExitCode.OK;
    }

    private void line(String name, String value) throws IOException {
        console.print(String.format(Locale.ROOT, "%-12s%s", name, value));
    }
}
