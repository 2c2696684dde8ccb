package org.rankfit.internal.sweep;

/**
 * One step on each line's regression, scaled by its diagonal, whose inverse is the variance, with an exact line search. Of its
 * four parts, {@link #gather} and {@link #bend} read only cells, and what they find adds over any split of a line's
 * cells. {@link #aim} and {@link #move} read only the line.
 */
final class DiagonalStep implements Beliefs.LineSolver {
    private final DiagonalBeliefs own;
    private final DiagonalBeliefs other;
    private final int padded;

    /** For each line of a block: the three moments of its cells, its direction, and the curvature along that. */
    final float[] sums;

    final float[] directions;
    final float[] curvatures = new float[Block.MOST_LINES];

    /** The gradient's preconditioned square. */
    final float[] sizes = new float[Block.MOST_LINES];

    private final float[] means;
    private final float[] along;
    private final double[] expected;

    DiagonalStep(DiagonalBeliefs own, DiagonalBeliefs other, int capacity) {
        this.own = own;
        this.other = other;
        padded = own.padded;
        means = new float[Block.MOST_LINES * padded];
        directions = new float[means.length];
        sums = new float[3 * means.length];
        along = new float[capacity];
        expected = new double[own.width];
    }

    @Override
    public void entries(Block block, float[] entries) {
        for (int l = 0; l < block.lines; l++) {
            System.arraycopy(own.table.values(), own.table.at(block.line[l]), means, l * padded, padded);
        }
        own.kernels.dots(other.table, block.lines, block.start, block.other, means, entries);
    }

    @Override
    public void doubts(Block rows, float[] doubts) {
        for (int l = 0; l < rows.lines; l++) {
            addDoubts(own.doubts[rows.line[l]], other.doubts, rows.other, rows.start[l], rows.start[l + 1], doubts);
        }
    }

    @Override
    public void update(Block block, float[] precisions, float[] slopes, FactorPrior prior, float stride) {
        gather(block, precisions, slopes);
        aim(block, prior);
        bend(block, precisions);
        move(block, stride);
    }

    /** Sets the sums. */
    void gather(Block block, float[] precisions, float[] slopes) {
        own.kernels.moments(other.table, block.lines, block.start, block.other, slopes, precisions, sums);
    }

    /** From the sums, sets the lines' variances and doubts, their directions and sizes, and the curvatures' diagonal part. */
    void aim(Block block, FactorPrior prior) {
        for (int l = 0; l < block.lines; l++) {
            prior.mean(block.line[l], expected);
            aim(l, block.line[l], prior.precisions());
        }
    }

    /** Adds the cells' part to the curvatures. */
    void bend(Block block, float[] precisions) {
        own.kernels.dots(other.table, block.lines, block.start, block.other, directions, along);
        for (int l = 0; l < block.lines; l++) {
            curvatures[l] += weightedSquares(precisions, along, block.start[l], block.start[l + 1]);
        }
    }

    void move(Block block, float stride) {
        for (int l = 0; l < block.lines; l++) {
            move(own.table.at(block.line[l]), l * padded, stride * sizes[l] / (curvatures[l] + Float.MIN_NORMAL));
        }
    }

    private void aim(int l, int line, double[] prior) {
        float[] table = own.table.values();
        int at = own.table.at(line);
        int first = 3 * l * padded;
        float mass = sums[first + padded + own.offset()];
        // A left-out cell's doubt d solves d = Σ g/(n·g/(1 + w·d) + prior), as Marchenko and Pastur's law says.
        float spare = 1 / (1 + own.doubts[line] * mass / Math.max(own.counts[line], 1));
        float doubt = 0;
        float size = 0;
        float curvature = 0;
        for (int c = 0; c < expected.length; c++) {
            float squares = sums[first + padded + c];
            // The diagonal part of the curvature: the other side's variances, and the prior.
            float ridge = sums[first + 2 * padded + c] + (float) prior[c];
            float free = c == own.one ? 0 : 1;
            float inverse = free / (squares + ridge);
            float gradient = sums[first + c] - ridge * table[at + c] + (float) (prior[c] * expected[c]);
            float direction = gradient * inverse;
            directions[l * padded + c] = direction;
            size += gradient * direction;
            curvature += ridge * direction * direction;
            doubt += free * squares / (spare * squares + (float) prior[c]);
            table[at + padded + c] = inverse;
        }
        own.mass[line] = mass;
        own.doubts[line] = doubt / (mass + Float.MIN_NORMAL);
        sizes[l] = size;
        curvatures[l] = curvature;
    }

    private void move(int at, int from, float length) {
        float[] table = own.table.values();
        for (int c = 0; c < expected.length; c++) {
            table[at + c] += length * directions[from + c];
        }
    }

    private static void addDoubts(float ofRow, float[] ofCols, int[] cols, int from, int to, float[] out) {
        for (int k = from; k < to; k++) {
            out[k] = ofRow + ofCols[cols[k]];
        }
    }

    /** Two sums keep the additions from waiting on each other. */
    private static float weightedSquares(float[] weights, float[] x, int from, int to) {
        float even = (to - from) % 2 == 0 ? 0 : weights[to - 1] * x[to - 1] * x[to - 1];
        float odd = 0;
        for (int k = from; k < to - 1; k += 2) {
            even += weights[k] * x[k] * x[k];
            odd += weights[k + 1] * x[k + 1] * x[k + 1];
        }
        return even + odd;
    }
}
