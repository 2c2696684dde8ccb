package org.rankfit.cli;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.rankfit.formats.CsvRows;
import org.rankfit.formats.Places;
import picocli.CommandLine.Option;

/** The options that {@code best} and {@code similar} share. */
final class ListOptions {
    /** The lists that are held at once have about so many entries, so that memory does not grow with the model. */
    private static final int ENTRIES = 1 << 20;

    @Option(names = "--top", paramLabel = "K", description = "How long each list is. The default is 10.")
    int top = 10;

    @Option(names = "--threads", paramLabel = "N", description = "The default is one for each processor.")
    int threads = Runtime.getRuntime().availableProcessors();

    void check() {
        if (top < 1) {
            throw new IllegalArgumentException("--top is " + top + ", but must be at least 1");
        }
        if (threads < 1) {
            throw new IllegalArgumentException("--threads is " + threads + ", but must be at least 1");
        }
    }

    /** Passes on some indices in blocks, for lists that are drawn from so many candidates. */
    void inBlocks(int[] indices, int candidates, Consumer<int[]> work) {
        int block = Math.max(ENTRIES / Math.min(top, candidates), 1);
        for (int from = 0; from < indices.length; from += block) {
            work.accept(Arrays.copyOfRange(indices, from, Math.min(from + block, indices.length)));
        }
    }

    /** Returns the index of each id, which may be typed as it is, or copied from what a command printed. */
    static int[] indicesOf(List<String> ids, List<String> labels, Function<String, String> refusal) {
        int[] typed = Places.of(ids, labels);
        int[] copied = Places.of(ids.stream().map(CsvRows::labelOf).toList(), labels);
        for (int i = 0; i < typed.length; i++) {
            typed[i] = typed[i] < 0 ? copied[i] : typed[i];
            if (typed[i] < 0) {
                throw new IllegalArgumentException(refusal.apply(ids.get(i)));
            }
        }
        return typed;
    }
}
