package org.rankfit.internal.gauss;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;

/**
 * Lets a few weighted nodes stand in for very many points, so that Σ f(point) ≈ Σ mass·f(node) for any smooth f.
 *
 * <p>The line is cut into bins, and within each f is replaced by the cubic through its values at four nodes. One pass
 * over the points gives the masses, and another carries any function back from the nodes. Both are a few plain
 * operations a point, which compile at once, and neither keeps anything for a point.
 *
 * <p>Bins widen with the distance from zero, as an inverse hyperbolic sine flattens. A point's bin is its sign, with
 * the exponent and the leading bits of the floating-point number v = 1 + |x|/unit.
 */
public final class Bins {

    private static final int TERMS = Cubics.TERMS;
    private static final int FRACTION_BITS = 52;
    private static final long ONE_BITS = Double.doubleToRawLongBits(1);

    /** Points lie within so many octaves of the unit, so that their cubes are finite. */
    private static final int MAX_OCTAVES = 64;

    /** A table of so many bins takes 8 MiB. */
    private static final int MAX_BINS = 1 << 18;

    /** The work on a bin's nodes costs as much as bins save on so many points. */
    private static final int POINTS_PER_BIN = 40;

    /** A part of the points is worth a table of its own from this length on. */
    private static final int MIN_PART = 1 << 18;

    private static final int MAX_PARTS = 16;

    /** Many short calls get a loop compiled early. */
    private static final int STRETCH = 1 << 12;

    private final Machine machine;
    private final double unit;
    private final int bitsPerOctave;
    private final double[][] partTables = new double[MAX_PARTS][0];

    // The bins that hold points. A table has a row for each bin, even for a point above zero and odd for one below.
    private int[] occupied = {};
    private double[] table = {};
    private double[] nodes = {};
    private double[] masses = {};

    /**
     * Makes bins narrow enough for the slopes of a log density in knee·asinh(x/knee), at this bandwidth and tolerance.
     *
     * @param kink where, on both sides of zero, the functions need not be smooth; two bins meet there, at v = 4
     */
    public Bins(Machine machine, double knee, double kink, double bandwidth, double tolerance) {
        this.machine = machine;
        unit = kink / 3;
        // After the warp a bin is at most √(unit² + knee²)/2^bits wide.
        double widest = Math.min(bandwidth, knee) * Expansion.widest(tolerance, TERMS);
        bitsPerOctave = Math.getExponent(StrictMath.hypot(unit, knee) / widest) + 1;
    }

    /** Sets the nodes and masses. Returns false if the points are too few or too scattered for bins to pay. */
    public boolean collect(double[] points) {
        int affordable = Math.min(points.length / POINTS_PER_BIN, MAX_BINS);
        if (Math.scalb(2.0, bitsPerOctave) > affordable) {
            return false;
        }
        int parts = Integer.highestOneBit(Math.max(1, Math.min(points.length / MIN_PART, MAX_PARTS)));
        // Together the tables are no longer than the array of points.
        int longest = Math.min(points.length / parts, TERMS * Math.min(MAX_BINS, (2 * MAX_OCTAVES) << bitsPerOctave));
        machine.workers().run(parts, part -> {
            int from = Workers.partStart(part, parts, points.length);
            int to = Workers.partStart(part + 1, parts, points.length);
            partTables[part] = sumMoments(points, from, to, partTables[part], longest);
        });
        IntSummaryStatistics lengths = Arrays.stream(partTables, 0, parts)
                .mapToInt(moments -> moments.length)
                .summaryStatistics();
        if (lengths.getMin() == 0) {
            return false;
        }
        table = table.length == lengths.getMax() ? table : new double[lengths.getMax()];
        Arrays.fill(table, 0);
        for (int part = 0; part < parts; part++) {
            machine.kernels().axpy(1, partTables[part], 0, table, 0, partTables[part].length);
        }
        occupied = IntStream.range(0, table.length / TERMS)
                .filter(bin -> table[bin * TERMS] > 0)
                .toArray();
        placeNodes();
        return occupied.length <= affordable;
    }

    public double[] nodes() {
        return nodes;
    }

    /** Returns how many points each node stands for, which may be negative. */
    public double[] masses() {
        return masses;
    }

    /** Replaces a function's values at the nodes by the slopes of its cubics. */
    public void differentiate(double[] values) {
        for (int rank = 0; rank < occupied.length; rank++) {
            int first = rank * TERMS;
            double scale = sign(occupied[rank]) / (unit * width(occupied[rank]));
            double linear = Cubics.coefficient(values, first, 1);
            double square = Cubics.coefficient(values, first, 2);
            double cube = Cubics.coefficient(values, first, 3);
            for (int n = 0; n < TERMS; n++) {
                double t = Cubics.node(n);
                values[first + n] = (linear + t * (2 * square + t * 3 * cube)) * scale;
            }
        }
    }

    /** Makes a function linear within each bin, so that between the nodes it cannot overshoot. */
    public void straighten(double[] values) {
        for (int first = 0; first < values.length; first += TERMS) {
            for (int n = 1; n < TERMS - 1; n++) {
                values[first + n] = values[first] + Cubics.node(n) * (values[first + TERMS - 1] - values[first]);
            }
        }
    }

    /** Sets a function at the collected points, given its values at the nodes. */
    public void interpolate(double[] values, double[] points, double[] out) {
        for (int rank = 0; rank < occupied.length; rank++) {
            double scale = 1 / width(occupied[rank]);
            double power = 1;
            for (int a = 0; a < TERMS; a++, power *= scale) {
                table[occupied[rank] * TERMS + a] = Cubics.coefficient(values, rank * TERMS, a) * power;
            }
        }
        machine.workers().forChunks(points.length, (from, to) -> evaluate(points, from, to, out));
    }

    /** Returns each bin's Σ d^a, where d is how far v lies above the bin's start, or nothing if that is too long. */
    private double[] sumMoments(double[] points, int from, int to, double[] old, int longest) {
        double[] moments = old.length > 0 ? old : new double[(2 * TERMS) << bitsPerOctave];
        Arrays.fill(moments, 0);
        int i = from;
        while (i < to) {
            int end = Math.min(i + STRETCH, to);
            i = addWhileInside(points, i, end, moments);
            if (i < end) {
                if (moments.length >= longest) {
                    return new double[0];
                }
                moments = Arrays.copyOf(moments, Math.min(moments.length + moments.length / 2, longest));
            }
        }
        return moments;
    }

    /** Returns where it stopped: at the end, or at a point beyond the table. */
    private int addWhileInside(double[] points, int from, int to, double[] moments) {
        double inverse = 1 / unit;
        int shift = FRACTION_BITS - bitsPerOctave;
        long end = ONE_BITS + ((long) (moments.length / (2 * TERMS)) << shift);
        double limit = Double.longBitsToDouble(end);
        for (int i = from; i < to; i++) {
            double v = 1 + Math.abs(points[i] * inverse);
            if (!(v < limit)) {
                return i;
            }
            int row = row(points[i], v, shift);
            double d = offset(v, shift);
            moments[row + 3] += d * d * d;
            moments[row + 2] += d * d;
            moments[row + 1] += d;
            moments[row] += 1;
        }
        return to;
    }

    private void evaluate(double[] points, int from, int to, double[] out) {
        double[] cubics = table;
        double inverse = 1 / unit;
        int shift = FRACTION_BITS - bitsPerOctave;
        for (int i = from; i < to; i++) {
            double v = 1 + Math.abs(points[i] * inverse);
            int row = row(points[i], v, shift);
            double d = offset(v, shift);
            out[i] = ((cubics[row + 3] * d + cubics[row + 2]) * d + cubics[row + 1]) * d + cubics[row];
        }
    }

    private static int row(double point, double v, int shift) {
        int key = (int) ((Double.doubleToRawLongBits(v) - ONE_BITS) >>> shift);
        return (2 * key + (int) (Double.doubleToRawLongBits(point) >>> (Long.SIZE - 1))) * TERMS;
    }

    private static double offset(double v, int shift) {
        return v - Double.longBitsToDouble(Double.doubleToRawLongBits(v) & (-1L << shift));
    }

    private void placeNodes() {
        nodes = new double[occupied.length * TERMS];
        masses = new double[nodes.length];
        for (int rank = 0; rank < occupied.length; rank++) {
            int bin = occupied[rank];
            double width = width(bin);
            for (int n = 0; n < TERMS; n++) {
                nodes[rank * TERMS + n] = sign(bin) * unit * (start(bin) - 1 + width * Cubics.node(n));
                masses[rank * TERMS + n] = Cubics.mass(table, bin * TERMS, 1 / width, n);
            }
        }
    }

    /** Returns the v at which a bin starts. */
    private double start(int bin) {
        return Double.longBitsToDouble(ONE_BITS + ((long) (bin / 2) << (FRACTION_BITS - bitsPerOctave)));
    }

    private double width(int bin) {
        return start(bin + 2) - start(bin);
    }

    private static int sign(int bin) {
        return bin % 2 == 0 ? 1 : -1;
    }
}
