package org.rankfit.internal.gauss;

import org.rankfit.internal.kernels.ScalarMath;
import org.rankfit.spi.Kernels;

/**
 * The kernel as a product of two narrow tables, to a tolerance.
 *
 * <p>A Gaussian is the convolution of two narrower ones, and the trapezoid rule gives that integral to a relative
 * error of 2·exp(−(π/2δ)²). So, in bandwidths and over the nodes g of a grid with spacing δ,
 *
 * <pre>exp(−(x − y)²) ≈ Σ_g φ(x − g)·φ(y − g), where φ(u) = √(2δ/√π)·exp(−2u²).</pre>
 *
 * <p>Each cell of the grid is cut into boxes, and within a box φ is a short Taylor series in the offset from its
 * centre. The series depend only on the box's phase, its place in its cell. Both points get the same series, so the
 * approximate kernel is symmetric, and the derivative of an approximate sum is the approximate derivative.
 */
final class Expansion {

    /** One 256-bit vector of terms, which halves the work for each point but needs several times as many boxes. */
    private static final int FEW_TERMS = 4;

    static final int MANY_TERMS = 8;

    /** The nodes of a box fill whole vectors. */
    private static final int NODES_AT_A_TIME = 8;

    /** Few terms pay for their boxes from this tolerance and this number of points on. */
    private static final double FEW_TERMS_TOLERANCE = 1e-6;

    private static final int FEW_TERMS_SIZE = 1 << 17;

    /**
     * The radius of convergence of log S, in bandwidths, where it bends most: at a lone point that begins to feel a
     * large cluster. A slope's error there is about (half a box / radius)^(terms − 1).
     */
    private static final double RADIUS = 0.27;

    /** The grid's errors stay this far below the tolerance, since they add up over points and grow in derivatives. */
    private static final double GRID_MARGIN = 1e-4;

    /** A cell holds at least one box, so a box is no wider than this, in bandwidths. */
    private static final double WIDEST_BOX = 0.25;

    private final double tolerance;

    private double bandwidth;
    private int size;
    private int terms;
    private double boxWidth;
    private int boxesPerCell;
    private int nodes;

    // The series by phase, term and node, and by phase, node and term.
    private double[] byTerm = {};
    private double[] byNode = {};

    Expansion(double tolerance) {
        this.tolerance = tolerance;
    }

    /** Returns the width, in bandwidths, over which a polynomial of so many terms gives the slope of log S. */
    static double widest(double tolerance, int terms) {
        return 2 * RADIUS * StrictMath.pow(tolerance, 1.0 / (terms - 1));
    }

    /** Fits the tables to a bandwidth and a number of points. */
    void fit(double newBandwidth, int newSize) {
        if (newBandwidth == bandwidth && newSize == size) {
            return;
        }
        bandwidth = newBandwidth;
        size = newSize;
        terms = tolerance >= FEW_TERMS_TOLERANCE && size >= FEW_TERMS_SIZE ? FEW_TERMS : MANY_TERMS;
        double widest = Math.min(widest(tolerance, terms), WIDEST_BOX);
        boxWidth = Math.scalb(1.0, Math.getExponent(widest * bandwidth));
        double ratio = boxWidth / bandwidth;
        double error = GRID_MARGIN * tolerance;
        boxesPerCell = (int) (Math.PI / (2 * Math.sqrt(StrictMath.log(2 / error))) / ratio);
        double spacing = boxesPerCell * ratio;
        // What φ leaves beyond its reach must be small beside a lone point's own 1, even if all the others lie there.
        double reach = Math.sqrt(StrictMath.log(size / error) / 2);
        nodes = NODES_AT_A_TIME * (int) Math.ceil(2 * reach / spacing / NODES_AT_A_TIME);
        fillSeries(ratio, spacing);
    }

    int terms() {
        return terms;
    }

    /** Returns a power of two, so that a point's box and offset are exact however far from zero it lies. */
    double boxWidth() {
        return boxWidth;
    }

    int boxesPerCell() {
        return boxesPerCell;
    }

    /** Returns how many nodes of the grid a box touches. */
    int nodes() {
        return nodes;
    }

    /** Returns the distance, in boxes, from which two boxes touch no node in common. */
    int reach() {
        return nodes * boxesPerCell;
    }

    /** Adds what a box's moments give to the nodes from {@code first} on. */
    void spread(Kernels kernels, double[] moments, int box, int phase, double[] grid, int first) {
        kernels.addRowTimesMatrix(moments, box * terms, byTerm, phase * terms * nodes, terms, nodes, grid, first);
    }

    /** Adds what the nodes from {@code first} on give to a box's polynomial. This is the adjoint of {@link #spread}. */
    void gather(Kernels kernels, double[] grid, int first, int phase, double[] polynomials, int box) {
        kernels.addRowTimesMatrix(grid, first, byNode, phase * terms * nodes, nodes, terms, polynomials, box * terms);
    }

    /** The coefficients c of φ(u + ρt) in t follow from φ′(u) = −4u·φ(u): (a + 1)·c[a+1] = −4ρ(u·c[a] + ρ·c[a−1]). */
    private void fillSeries(double ratio, double spacing) {
        byTerm = Capacity.ensure(byTerm, (long) boxesPerCell * terms * nodes);
        byNode = Capacity.ensure(byNode, (long) boxesPerCell * terms * nodes);
        double height = Math.sqrt(2 * spacing / Math.sqrt(Math.PI));
        int nodesBelow = nodes / 2 - 1;
        for (int phase = 0; phase < boxesPerCell; phase++) {
            for (int node = 0; node < nodes; node++) {
                double u = ratio * (phase + (nodesBelow - node) * boxesPerCell);
                double previous = 0;
                double current = height * ScalarMath.exp(-2 * u * u);
                for (int a = 0; a < terms; a++) {
                    byTerm[(phase * terms + a) * nodes + node] = current;
                    byNode[(phase * nodes + node) * terms + a] = current;
                    double next = -4 * ratio * (u * current + ratio * previous) / (a + 1);
                    previous = current;
                    current = next;
                }
            }
        }
    }
}
