package org.rankfit.cli;

import org.jspecify.annotations.Nullable;
import org.rankfit.Backend;
import org.rankfit.Recovery;
import picocli.CommandLine.Option;

/** The options that say what the work runs on. */
final class MachineOptions {

    @Option(
            names = "--backend",
            paramLabel = "NAME",
            description = "auto (the fastest that runs here), or one that 'rankfit info' lists.")
    private Backend backend = Backend.auto();

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "The default is one for each processor. The result is the same for any number.")
    private @Nullable Integer threads;

    int threads() {
        return threads == null ? Runtime.getRuntime().availableProcessors() : threads;
    }

    Backend backend() {
        return backend;
    }

    /** Also says so, if the default backend has had to fall back. */
    void applyTo(Recovery.Builder builder, Console console) {
        if (backend.equals(Backend.auto()) && backend.kernels().name().equals("scalar")) {
            Backend.vector()
                    .whyUnusable()
                    .ifPresent(reason ->
                            console.printError("note: using the slower scalar backend, since " + reason + "."));
        }
        builder.backend(backend);
        if (threads != null) {
            builder.threads(threads);
        }
    }
}
