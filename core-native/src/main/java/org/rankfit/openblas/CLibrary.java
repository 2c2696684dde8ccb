package org.rankfit.openblas;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The library that {@code native-src/build} makes, loaded once. Its functions check no lengths; their callers do. */
final class CLibrary {
    private static final String INSTRUCTIONS = "org.rankfit.native.instructions";

    /** In the order of {@code enum rankfit_path}. */
    static final List<String> PATHS = List.of("portable", "avx2", "avx512");

    private static final String NAME = System.mapLibraryName("rankfit");
    private static final @Nullable URL BUILT = CLibrary.class.getResource(System.getProperty("os.arch") + "/" + NAME);

    /** The reason and the mend, if the library did not load. */
    static final Optional<String> WHY_MISSING = load();

    private CLibrary() {}

    static boolean isBuilt() {
        return BUILT != null;
    }

    /**
     * Returns the widest instruction set that runs here, or the one that the property names.
     *
     * @throws IllegalStateException if the library did not load, or the one named does not run
     */
    static int path() {
        if (WHY_MISSING.isPresent()) {
            throw new IllegalStateException(WHY_MISSING.get());
        }
        List<String> usable = PATHS.subList(0, widestPath() + 1);
        String asked = System.getProperty(INSTRUCTIONS, usable.get(usable.size() - 1));
        if (!usable.contains(asked)) {
            throw new IllegalStateException(
                    INSTRUCTIONS + " is '" + asked + "', but this processor runs only " + String.join(", ", usable));
        }
        return usable.indexOf(asked);
    }

    /** Each JVM loads a new copy of its own, since a shared one could be of another build, or another user's. */
    private static Optional<String> load() {
        if (BUILT == null) {
            return Optional.of("the C was not built for this platform; build rankfit here, with a C compiler");
        }
        Path folder = Path.of(System.getProperty(OpenBlas.CACHE_FOLDER, System.getProperty("java.io.tmpdir")));
        // Files.createTempFile would take longer to seed its random names than all the rest takes.
        Path copy = folder.resolve("rankfit-" + ProcessHandle.current().pid() + "-" + System.nanoTime() + NAME);
        try (InputStream library = BUILT.openStream()) {
            Files.createDirectories(folder.toFile().getCanonicalFile().toPath());
            try {
                Files.copy(library, copy);
                System.load(copy.toAbsolutePath().toString());
            } finally {
                Files.deleteIfExists(copy);
            }
            return Optional.empty();
        } catch (IOException | UnsatisfiedLinkError | IllegalCallerException e) {
            return Optional.of("the C did not load (" + e + "); " + OpenBlas.MEND);
        }
    }

    private static native int widestPath();

    /** Returns how many floats of an array lie before a cache line begins. */
    static native int floatsToCacheLine(float[] values);

    static native void pairSums(
            int path,
            double[] points,
            double scale,
            int rowFrom,
            int rowTo,
            int colFrom,
            int colTo,
            double[] charges,
            double[] values,
            double[] slopes,
            double @Nullable [] curves);

    /** Runs a loop of {@code cell_sums.h}, and returns whether every start and index was in range. */
    static native boolean cellSums(
            int path,
            int loop,
            float[] table,
            int offset,
            int entries,
            int width,
            int lines,
            int[] start,
            int[] index,
            int cells,
            float[] in,
            float @Nullable [] weights,
            float[] out);

    /** Returns whether every index was below {@code size}. */
    static native boolean gather(float[] pairs, int size, int[] index, int count, float[] first, float[] second);

    /** Runs a loop of {@code sampled_sums.h}, and returns whether every index was in range. */
    static native boolean sampledSums(
            int path,
            int loop,
            int[] firstIndex,
            int[] secondIndex,
            int firstRows,
            int secondRows,
            int from,
            int to,
            int width,
            double[] ofCells,
            double[] first,
            double[] second,
            double @Nullable [] residuals,
            double @Nullable [] firstOut,
            double @Nullable [] secondOut);
}
