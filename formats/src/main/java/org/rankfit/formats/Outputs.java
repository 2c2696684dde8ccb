package org.rankfit.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the paths of a command's outputs before any work is done. Each check passes over a null path. */
public final class Outputs {
    private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

    private final List<Path> inputs;
    private final List<Path> outputs = new ArrayList<>();

    private Outputs(List<Path> inputs) {
        this.inputs = inputs;
    }

    /** Starts the checks of outputs that must not replace these inputs. */
    public static Outputs besides(@Nullable Path... inputs) {
        return new Outputs(filesBehind(inputs));
    }

    /** Returns the files that some inputs name. Standard input counts where the shell has opened a file for it. */
    static List<Path> filesBehind(@Nullable Path... inputs) {
        return Arrays.stream(inputs)
                .filter(Objects::nonNull)
                .filter(input -> !Source.isStandardInput(input) || Files.isRegularFile(STANDARD_INPUT))
                .map(input -> Source.isStandardInput(input) ? STANDARD_INPUT : input)
                .flatMap(input -> Stream.concat(Stream.of(input), partsOf(input).stream()))
                .toList();
    }

    private static List<Path> partsOf(Path input) {
        try {
            return Files.isDirectory(input) ? ParquetFolder.parts(input) : List.of();
        } catch (IOException e) {
            // Reading the folder will fail too, and say why.
            return List.of();
        }
    }

    /** Checks a file for a whole matrix, whose extension must name a format. */
    public Outputs matrix(@Nullable Path file) {
        if (file != null) {
            OutputFormat.of(file);
        }
        return file(file);
    }

    /** Checks a file for rows of labels and numbers, which must end in .csv, .tsv or .parquet. */
    public Outputs rows(@Nullable Path file) {
        if (file != null) {
            OutputFormat.ofRows(file);
        }
        return file(file);
    }

    /** Checks a folder for some files. It need not exist yet, but the folder that holds it must. */
    public Outputs folder(@Nullable Path folder, List<String> names) {
        if (folder == null || !Files.exists(folder)) {
            return file(folder);
        }
        refuseIf(!Files.isDirectory(folder), folder, "it is a file; name a folder");
        names.forEach(name -> file(folder.resolve(name)));
        return this;
    }

    /** Checks that a file can be written, and is neither an input nor another output. */
    public Outputs file(@Nullable Path file) {
        if (file == null) {
            return this;
        }
        refuseIf(Source.isStandardInput(file), file, "standard output holds the summary; name a file");
        refuseIf(Files.isDirectory(file), file, "it is a folder; name a file in it");
        try {
            Path folder = folder(file);
            refuseIf(!Files.isDirectory(folder), file, "the folder " + folder + " does not exist; create it first");
            boolean exists = Files.exists(file);
            refuseIf(!exists && !Files.notExists(file), file, "its name is too long, or its folder is closed to you");
            boolean needsFolder = !exists || Files.isRegularFile(file);
            refuseIf(exists && !Files.isWritable(file), file, "you do not have permission to change it");
            refuseIf(
                    needsFolder && !Files.isWritable(folder), file, "you do not have permission to write in " + folder);
            for (Path input : inputs) {
                refuseIf(isSame(file, input), file, "it is also an input, which would be lost; choose another name");
            }
            for (Path output : outputs) {
                refuseIf(isSame(file, output), file, "it is named for two outputs; give each its own file");
            }
        } catch (IOException e) {
            throw new InputException("Cannot write " + file + ": " + e.getMessage() + ".", e);
        }
        outputs.add(file);
        return this;
    }

    /** Refuses a dense matrix that the disk cannot hold, at 8 bytes a cell. */
    public static void checkRoom(@Nullable Path file, int rows, int cols) {
        if (file == null) {
            return;
        }
        double needed = (double) rows * cols * Double.BYTES;
        // Both formats give sizes in 32 bits, and the fit needs its share of the heap.
        double holdable =
                (double) Math.min(Limits.MEASUREMENTS, Runtime.getRuntime().maxMemory() / 3);
        refuseIf(
                OutputFormat.of(file).isHeldWhole() && needed > holdable,
                file,
                "this format would hold " + Limits.megabytes(needed) + " in memory; write .npy instead");
        // Some file systems do not know, and say 0.
        long free = file.toAbsolutePath().resolveSibling(".").toFile().getUsableSpace();
        refuseIf(
                free > 0 && needed > (double) free,
                file,
                "all " + rows + " x " + cols + " cells take about " + Limits.megabytes(needed) + ", and the disk has "
                        + Limits.megabytes((double) free)
                        + " free; save the model, and predict the cells that you need");
    }

    private static Path folder(Path file) throws IOException {
        Path absolute = Files.isRegularFile(file) ? file.toRealPath() : file.toAbsolutePath();
        return Objects.requireNonNullElse(absolute.getParent(), absolute);
    }

    private static boolean isSame(Path file, Path other) throws IOException {
        if (Files.exists(file) && Files.exists(other)) {
            return Files.isSameFile(file, other);
        }
        return Objects.equals(file.getFileName(), other.getFileName())
                && Files.exists(folder(other))
                && Files.isSameFile(folder(file), folder(other));
    }

    private static void refuseIf(boolean fault, Path file, String cause) {
        if (fault) {
            throw new InputException("Cannot write " + file + ": " + cause + ".");
        }
    }
}
