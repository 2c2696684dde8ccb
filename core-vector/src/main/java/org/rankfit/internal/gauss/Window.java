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
    private static final int BOXES_PER_POINT = 4;

    /** A window may always have so many boxes, whose tables take a few megabytes. */
    private static final int FREE_BOXES = 1 << 15;

    /** Beyond that, a table of the window's boxes is no longer than the array of points. */
    private static final int POINTS_PER_BOX = Expansion.MANY_TERMS;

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

        // Half the run's length again on each side takes in the tails that the sample missed.
        double span = sample.value(high) - sample.value(low);
        int longest = Math.max(FREE_BOXES, size / POINTS_PER_BOX);
        length = Double.isFinite(span) ? (int) Math.min(2 * span + 1, longest) : 0;
        double middle = span < longest ? sample.value(low) + span / 2 : sample.value((low + high) / 2);
        first = length > 0 ? Math.rint(middle - (length - 1) / 2.0) : 0;
    }

    /** Returns the number of the first box, which may be too large for a long. */
    double first() {
        return first;
    }

    int length() {
        return length;
    }
}
