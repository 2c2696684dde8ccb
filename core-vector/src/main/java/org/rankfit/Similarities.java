package org.rankfit;

import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.predict.Similarity;

/**
 * How alike a {@link Fit}'s columns are, or its rows. A similarity is the cosine of two of them in the space of the
 * components, shrunk towards 0 where either has few cells. It is immutable and thread-safe.
 */
public final class Similarities {
    private final Similarity similarity;
    private final int size;

    Similarities(Similarity similarity, int size) {
        this.similarity = similarity;
        this.size = size;
    }

    /**
     * Returns the similarity of two of them, between −1 and 1.
     *
     * @throws IllegalArgumentException if either had neither measurements nor features
     */
    public double between(int index, int other) {
        return similarity.between(Arguments.index("index", index, size), Arguments.index("other", other, size));
    }

    /** Returns whether one of them had measurements or features. The others are like nothing. */
    public boolean knows(int index) {
        return similarity.knows(Arguments.index("index", index, size));
    }

    /** Returns up to so many others, the most similar first. */
    public int[] nearest(int index, int count) {
        return nearest(new int[] {Arguments.index("index", index, size)}, count, 1)[0];
    }

    /** Returns the nearest others of many, at the speed of a matrix product. No thread outlives the call. */
    public int[][] nearest(int[] indices, int count, int threads) {
        Arguments.indices("indices", indices, size);
        try (Workers workers = Fit.workers(threads)) {
            return similarity.nearest(indices, Arguments.atLeast("the length of a list", count, 0), workers);
        }
    }
}
