package org.rankfit.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The entry point of the command. */
@Command(
        name = "rankfit",
        description = "Recovers a low-rank matrix from incomplete, noisy or corrupted measurements.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        commandListHeading = "%nCommands:%n",
        footerHeading = "%nExamples:%n",
        footer = {
            "  rankfit fit table.csv --filled filled.csv --model model.npz",
            "  rankfit predict model.npz cells.csv",
            "  rankfit fit --help"
        })
public final class Main {

    private Main() {}

    /** Runs the command and exits with its status. The launcher says which streams are terminals. */
    public static void main(String[] args) {
        Console console = new Console(
                new FileOutputStream(FileDescriptor.out),
                Boolean.getBoolean("rankfit.terminal.out"),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("rankfit.terminal.err"));
        System.exit(run(console, args));
    }

    /** Runs the command in this JVM, on streams that are not terminals, and returns its exit status. */
    public static int run(OutputStream out, OutputStream err, String... args) {
        return run(new Console(out, false, err, false), args);
    }

    private static int run(Console console, String... args) {
        Failures failures = new Failures(console);
        CommandLine command = new CommandLine(new Main())
                .addSubcommand(new FitCommand(console))
                .addSubcommand(new PredictCommand(console))
                .addSubcommand(new InspectCommand(console))
                .addSubcommand(new TransformCommand(console))
                .addSubcommand(new ForecastCommand(console))
                .addSubcommand(new BestCommand(console))
                .addSubcommand(new SimilarCommand(console))
                .addSubcommand(new SimulateCommand(console))
                .addSubcommand(new InfoCommand(console))
                .addSubcommand(new CompletionCommand(console))
                .setExpandAtFiles(false)
                .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
                .setOut(console.helpWriter())
                .setParameterExceptionHandler((problem, ignored) -> failures.usage(problem))
                .setExecutionExceptionHandler((problem, ignored, parsed) -> failures.report(problem));
        Converters.register(command);
        if (args.length == 0) {
            console.printError(command.getUsageMessage());
            return ExitCode.USAGE;
        }
        try {
            int status = command.execute(args);
            return status == ExitCode.OK
                    ? console.outputFailure().map(failures::report).orElse(status)
                    : status;
        } catch (OutOfMemoryError e) {
            return failures.outOfMemory();
        }
    }

    static final class Version implements IVersionProvider {

        static String number() {
            return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged");
        }

        @Override
        public String[] getVersion() {
            return new String[] {"rankfit " + number()};
        }
    }
}
