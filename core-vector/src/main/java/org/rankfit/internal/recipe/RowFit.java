package org.rankfit.internal.recipe;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankfit.internal.algebra.Blocks;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.CauchyLoss;
import org.rankfit.internal.loss.LossTerm;
import org.rankfit.spi.Kernels;

/** Fits one row of a factor with the other factor held: a regression of a few values on a few components. */
public final class RowFit {

    private static final int STEPS = 50;

    /** Each step narrows the Cauchy loss by at most this much, so that a row can still drop the cells that it must. */
    private static final double NARROWING = 0.5;

    /** Starts from random halves of the cells, of which one is likely to miss a row's few outliers. */
    private static final int RANDOM_STARTS = 12;

    /** A share of its own diagonal keeps the normal equations solvable. */
    private static final double DAMPING = 1e-10;

    /** A step must take this share off the value. */
    private static final double LEAST_GAIN = 1e-6;

    /** The search along a step gives up at this share of its length. */
    private static final double SHORTEST_STEP = 1e-3;

    private final Machine machine;
    private final Factor design;
    private final double[] targets;
    private final double[] ridge;

    /** The residuals are design · x − targets, and the penalty is ½ Σ ridge·x². */
    public RowFit(Kernels kernels, Factor design, double[] targets, double[] ridge) {
        machine = Machine.serial(kernels);
        this.design = design;
        this.targets = targets;
        this.ridge = ridge;
    }

    public double[] residuals(double[] row) {
        double[] residuals =
                design.times(Factor.of(row, row.length, 1), machine.kernels()).values();
        machine.axpy(-1, targets, residuals);
        return residuals;
    }

    public double value(LossTerm loss, double[] row) {
        return loss.evaluate(residuals(row), new double[targets.length])
                + IntStream.range(0, row.length)
                        .mapToDouble(c -> ridge[c] * row[c] * row[c] / 2)
                        .sum();
    }

    /** Descends from a start by reweighted least squares. */
    public double[] minimize(LossTerm loss, double[] start) {
        double[] row = start;
        for (int step = 0; step < STEPS; step++) {
            double[] next = step(loss, row);
            if (Arrays.equals(next, row)) {
                break;
            }
            row = next;
        }
        return row;
    }

    /**
     * Returns minima of a Cauchy loss from several starts, each reached by narrowing the loss from the residuals' size.
     */
    public Stream<double[]> robustFits(double width, SplittableRandom random) {
        double share = Math.max(0.5, (double) design.rank() / targets.length);
        return IntStream.rangeClosed(0, RANDOM_STARTS).mapToObj(start -> {
            double[] weights = new double[targets.length];
            Arrays.setAll(weights, i -> start == 0 || random.nextDouble() < share ? 1 : 0);
            double[] slopes = IntStream.range(0, weights.length)
                    .mapToDouble(i -> weights[i] * targets[i])
                    .toArray();
            double[] row = solve(weights, pullBack(slopes));
            for (double wider = spareResidual(row);
                    wider > width;
                    wider = Math.min(NARROWING * wider, spareResidual(row))) {
                row = step(new CauchyLoss(machine, wider), row);
            }
            return minimize(new CauchyLoss(machine, width), row);
        });
    }

    /** The median of the residuals beyond the smallest few, which the row could fit whatever they were. */
    private double spareResidual(double[] row) {
        double[] sizes = Arrays.stream(residuals(row)).map(Math::abs).sorted().toArray();
        return sizes[Math.min((sizes.length + row.length) / 2, sizes.length - 1)];
    }

    /** Returns the row itself where no step gains anything to speak of. */
    private double[] step(LossTerm loss, double[] row) {
        double[] residuals = residuals(row);
        double[] slopes = new double[targets.length];
        double[] weights = new double[targets.length];
        loss.evaluate(residuals, slopes);
        loss.weights(residuals, weights);
        double[] gradient = pullBack(slopes);
        Arrays.setAll(gradient, c -> gradient[c] + ridge[c] * row[c]);
        double[] newton = solve(weights, gradient);
        double toBeat = value(loss, row) * (1 - LEAST_GAIN);
        for (double length = 1; length > SHORTEST_STEP; length /= 4) {
            double[] next = row.clone();
            machine.axpy(-length, newton, next);
            if (value(loss, next) < toBeat) {
                return next;
            }
        }
        return row;
    }

    private double[] pullBack(double[] slopes) {
        return design.transposeTimes(Factor.of(slopes, slopes.length, 1), machine.kernels())
                .values();
    }

    private double[] solve(double[] weights, double[] right) {
        int rank = design.rank();
        Factor normal = design.withRank(rank).scaleRows(i -> weights[i]).transposeTimes(design, machine.kernels());
        Blocks block = new Blocks(normal.values(), 1, rank, rank);
        for (int c = 0; c < rank; c++) {
            block.addToDiagonal(
                    0, c, block.diagonal(0, c) > 0 ? ridge[c] + DAMPING * block.diagonal(0, c) : Math.max(ridge[c], 1));
        }
        block.invert(0);
        Factor solution = Factor.zeros(1, rank);
        block.multiply(0, 1, Factor.of(right, 1, rank), solution);
        return solution.values();
    }
}
