package org.rankfit.spark.command;

import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkThrowable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command, and turns whatever ends it into a sentence and an exit status. */
@Command(
        name = "spark/run",
        description = "Runs rankfit on Spark.",
        subcommands = {FitCommand.class, BenchCommand.class})
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private Main() {}

    public static void main(String[] args) {
        int status = commandLine().execute(args);
        // A cluster's manager takes any call of exit for a failure.
        if (status != ExitCode.OK) {
            System.exit(status);
        }
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((problem, args) -> refuse(problem))
                .setExecutionExceptionHandler((problem, command, parsed) -> report(problem, command));
    }

    private static int refuse(ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        command.getErr()
                .printf(
                        "rankfit: %s%nSee '%s --help'.%n",
                        problem instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()
                                ? unmatched.getUnmatched().get(0) + " is not served on Spark"
                                : problem.getMessage(),
                        command.getCommandSpec().qualifiedName());
        return ExitCode.USAGE;
    }

    /** A task's exception comes wrapped in Spark's own. Only one that is not about the input shows its stack. */
    private static int report(Exception problem, CommandLine command) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(problem);
        Optional<String> sentence =
                chain.stream().flatMap(cause -> aboutInput(cause).stream()).findFirst();
        command.getErr().println("rankfit: " + sentence.orElseGet(() -> ExceptionUtils.getStackTrace(problem)));
        return sentence.isPresent() ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }

    private static Optional<String> aboutInput(Throwable cause) {
        if (cause instanceof SparkThrowable spark && spark.getCondition() != null) {
            String condition = spark.getCondition();
            if (condition.startsWith("FAILED_READ_FILE") || condition.equals("CANNOT_READ_FILE_FOOTER")) {
                String file = spark.getMessageParameters()
                        .getOrDefault("path", spark.getMessageParameters().get("file"));
                return Optional.of(file + " cannot be read; it may be cut off or damaged: "
                        + ExceptionUtils.getRootCause(cause).getMessage());
            }
            return Optional.ofNullable(spark.getMessageParameters().get("errorMessage"));
        }
        return cause instanceof IllegalArgumentException ? Optional.ofNullable(cause.getMessage()) : Optional.empty();
    }
}
