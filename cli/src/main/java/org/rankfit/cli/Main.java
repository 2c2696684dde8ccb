package org.rankfit.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.List;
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
        CommandLine command = new CommandLine(new Main());
        subcommands(console, args).forEach(command::addSubcommand);
        command.setExpandAtFiles(false)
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

    /** Reading a subcommand's options takes a while, so where one is to run, the others are left out. */
    private static List<Object> subcommands(Console console, String... args) {
        List<Object> all = List.of(
                new FitCommand(console),
                new PredictCommand(console),
                new InspectCommand(console),
                new TransformCommand(console),
                new ForecastCommand(console),
                new BestCommand(console),
                new SimilarCommand(console),
                new SimulateCommand(console),
                new InfoCommand(console),
                new CompletionCommand(console));
        for (Object one : all) {
            // The completion script lists them all.
            if (args.length > 0
                    && one.getClass().getAnnotation(Command.class).name().equals(args[0])
                    && !(one instanceof CompletionCommand)) {
                return List.of(one);
            }
        }
        return all;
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
