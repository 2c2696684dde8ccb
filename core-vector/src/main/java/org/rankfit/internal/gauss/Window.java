package org.rankfit.internal.gauss;

/**
 * The run of boxes where the points lie thickest, judged from a sample. A point finds its box there by arithmetic,
 * whereas points outside must be sorted. The choice affects the speed, and not the accuracy.
 */
final class Window {

    private static final int POINTS_PER_SAMPLE = 32;
    private static final int MIN_SAMPLE = 32;
    private static final int MAX_SAMPLE = 1024;

    /** Sorting a point costs about as much as clearing and skipping so many empty boxes. */
    private static final int BOXES_PER_POINT = 2;

    /** A window may always have so many boxes, whose tables take a few megabytes. */
    private static final int FREE_BOXES = 1 << 15;

    /** Beyond that, a table of the window's boxes is no longer than the array of points. */
    private static final int POINTS_PER_BOX = Expansion.MANY_TERMS;

    /** Up to this size of a key, adding to it is exact. */
    private static final double LARGEST_KEY = 0x1p50;

    private final SortedIndices sample = new SortedIndices();

    private double first;
    private int length;

    /** Chooses the window for points whose boxes are numbered rint(point·scale). */
    void choose(double[] points, double scale) {
        int size = points.length;
        int count = Math.min(size, Math.max(MIN_SAMPLE, Math.min(size / POINTS_PER_SAMPLE, MAX_SAMPLE)));
        sample.clear();
        for (int i = 0; i < count; i++) {
            sample.add(i, Math.rint(points[(int) ((long) i * size / count)] * scale));
        }
        sample.sort();

        // Kadane's best run: each sampled point gains the sorting that it saves, and each gap costs its boxes.
        double gain = (double) BOXES_PER_POINT * size / count;
        int low = count / 2;
        int high = low;
        int start = 0;
        double running = 0;
        double best = 0;
        for (int i = 1; i < count; i++) {
            running += gain - (sample.value(i) - sample.value(i - 1));
            if (!(running > 0)) {
                start = i;
                running = 0;
            } else if (running > best) {
                best = running;
                low = start;
                high = i;
            }
        }

        // A quarter of the run's length again on each side takes in the tails that the sample missed.
        double span = sample.value(high) - sample.value(low);
        int longest = Math.max(FREE_BOXES, size / POINTS_PER_BOX);
        double middle = span < longest ? sample.value(low) + span / 2 : sample.value((low + high) / 2);
        length = Math.abs(middle) < LARGEST_KEY ? (int) Math.min(1.5 * span + 3, longest) : 0;
        first = length > 0 ? 2 * Math.rint((middle - (length - 1) / 2.0) / 2) : 0;
    }

    /** Returns the key of the first box. It is even, so that ties round alike with and without it. */
    double first() {
        return first;
    }

    int length() {
        return length;
    }
}
