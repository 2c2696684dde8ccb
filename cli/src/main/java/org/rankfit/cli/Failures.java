package org.rankfit.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankfit.formats.InputException;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ended a run into a sentence and an exit status. Only a fault of our own shows its stack. */
final class Failures {

    private static final long MEGABYTE = 1 << 20;

    private final Console console;

    Failures(Console console) {
        this.console = console;
    }

    int usage(ParameterException problem) {
        say(problem.getMessage());
        if (problem instanceof UnmatchedArgumentException unmatched) {
            List<String> suggestions = unmatched.getSuggestions();
            if (!suggestions.isEmpty()) {
                console.printError("Did you mean " + String.join(" or ", suggestions) + "?");
            }
        }
        console.printError("See '" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    int report(Exception problem) {
        if (problem instanceof InputException || problem instanceof IllegalArgumentException) {
            say(problem.getMessage());
            return ExitCode.USAGE;
        }
        for (Throwable cause = problem; cause != null; cause = cause.getCause()) {
            // It comes wrapped from a worker thread.
            if (cause instanceof OutOfMemoryError) {
                return outOfMemory();
            }
        }
        if (problem instanceof IOException || problem instanceof UncheckedIOException) {
            // A broken pipe means that a reader such as head has all that it wants.
            if (!String.valueOf(problem.getMessage()).endsWith("Broken pipe")) {
                say((problem instanceof UncheckedIOException ? Objects.requireNonNull(problem.getCause()) : problem)
                        .getMessage());
            }
            return ExitCode.SOFTWARE;
        }
        StringWriter trace = new StringWriter();
        problem.printStackTrace(new PrintWriter(trace));
        say("internal error; please report it with the lines below." + System.lineSeparator() + trace);
        return ExitCode.SOFTWARE;
    }

    int outOfMemory() {
        long megabytes = Runtime.getRuntime().maxMemory() / MEGABYTE;
        say("ran out of memory with a heap of " + megabytes + " MB. Give Java more, as with JAVA_OPTS=-Xmx"
                + 4 * megabytes + "m, or try a lower rank or less data.");
        return ExitCode.SOFTWARE;
    }

    private void say(@Nullable String message) {
        console.printError("rankfit: " + message);
    }
}
