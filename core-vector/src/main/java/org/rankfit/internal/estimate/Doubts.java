package org.rankfit.internal.estimate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.Columns;
import org.rankfit.internal.model.Data;
import org.rankfit.internal.model.Estimate;
import org.rankfit.internal.model.Kind;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.Model;
import org.rankfit.internal.model.Residuals;
import org.rankfit.internal.operator.Cells;

/** Looks for signs that a fit is worth less than it seems, on cells that it has not seen. */
final class Doubts {
    private static final int SAMPLE = 4096;

    /** Fewer cells than this show none of the signs. */
    private static final int FEWEST = 50;

    /** A model must cut the errors of the columns' centres by this share, and by so many standard errors. */
    private static final double WORTHWHILE = 0.02;

    private static final double CLEAR = 2;

    /** Estimates in the gaps that spread so many times as far as the values cannot be near any of them. */
    private static final double WILD = 3;

    /** Weights fit the noise unless the heaviest and the lightest eighth differ by this factor in their surprises. */
    private static final double MISMATCH = 4;

    private Doubts() {}

    static List<String> of(Data data, Estimate estimate, boolean isNoisy) {
        List<String> sentences = new ArrayList<>();
        boolean ofCells = data.design() instanceof Cells && data.function() == null && !data.isConstant();
        if (estimate.isBlind() || (ofCells && isNoisy && isNoBetterThanCentres(data, estimate))) {
            sentences.add("The model does not predict unseen measurements clearly better than "
                    + (ofCells ? "the columns' centres do" : "one constant does")
                    + ", so the data may have no low-rank pattern, or too few measurements to show it.");
        } else if (ofCells && !estimate.criterion().averaged() && isWild(data, estimate.model())) {
            sentences.add(
                    "The estimates in the gaps lie far outside the values, so they are likely worse than the columns' "
                            + "centres: the data do not determine them. Lower the rank, or leave the ridge to the fit.");
        }
        if (ofCells && isNoisy && estimate.criterion().averaged() && Connectivity.isChained(data.cells())) {
            sentences.add(
                    "The measurements link near rows and columns only, so the cells between far ones are extrapolated, "
                            + "and their errors may be far larger than the intervals say.");
        }
        if (data.weights() != null
                && isNoisy
                && !estimate.criterion().loss().kind().isLikelihood()
                && weightsMismatch(data, estimate.residuals())) {
            sentences.add(
                    "The weights do not match the noise, whose variance should be 1/weight, so the outliers and the intervals mean little.");
        }
        return sentences;
    }

    /** The model must beat each column's own centre and, in a matrix, also the one centre of them all. */
    private static boolean isNoBetterThanCentres(Data data, Estimate estimate) {
        Cells cells = data.cells();
        Columns columns = estimate.model().columns();
        LossKind loss = columns.isShared() ? estimate.criterion().loss().kind() : LossKind.SQUARED;
        IntToDoubleFunction value = cell -> loss.isBinary() ? Math.max(data.values()[cell], 0) : data.values()[cell];
        double[] means = new double[cells.cols()];
        int[] counts = cells.colCounts();
        for (int cell = 0; cell < cells.measurements(); cell++) {
            means[cells.col(cell)] += value.applyAsDouble(cell) / counts[cells.col(cell)];
        }
        double whole = Sizes.mean(means);
        // The cell's own value gives way to the mean of the whole, so that one cell alone has a centre too.
        IntToDoubleFunction own = cell -> {
            int col = cells.col(cell);
            return means[col] + ((columns.isShared() ? whole : means[col]) - value.applyAsDouble(cell)) / counts[col];
        };
        return gainsLittle(cells, estimate, loss, value, own)
                || (columns.isShared() && gainsLittle(cells, estimate, loss, value, cell -> whole));
    }

    /** Each cell's gain is over the sum of the two errors, so that no unit and no outlier can outweigh the rest. */
    private static boolean gainsLittle(
            Cells cells, Estimate estimate, LossKind loss, IntToDoubleFunction value, IntToDoubleFunction centre) {
        Columns columns = estimate.model().columns();
        double[] gains = Arrays.stream(Sizes.positions(cells.measurements(), Math.min(cells.measurements(), SAMPLE)))
                .filter(cell -> columns.get(cells.col(cell)).kind() != Kind.CATEGORY)
                .mapToDouble(cell -> {
                    double measured = value.applyAsDouble(cell);
                    double before = Math.abs(loss.error(measured, centre.applyAsDouble(cell)));
                    double after =
                            Math.abs(loss.error(measured, estimate.residuals().leftOut(cell)));
                    return loss.isLikelihood()
                            ? (before * before - after * after) / 2
                            : before == after ? 0 : (before - after) / (before + after);
                })
                .toArray();
        double mean = Sizes.mean(gains);
        double deviation =
                Sizes.rms(Arrays.stream(gains).map(gain -> gain - mean).toArray());
        return gains.length >= FEWEST
                && mean < Math.max(loss.isLikelihood() ? 0 : WORTHWHILE, CLEAR * deviation / Math.sqrt(gains.length));
    }

    private static boolean isWild(Data data, Model model) {
        Cells cells = data.cells();
        if (model.link() != Link.IDENTITY || cells.measurements() < FEWEST) {
            return false;
        }
        double centre = Sizes.median(Sizes.sample(cells.measurements(), SAMPLE, cell -> data.values()[cell]));
        SplittableRandom random = new SplittableRandom(0);
        double[] anywhere = Sizes.sample(
                SAMPLE, i -> model.predict(random.nextInt(cells.rows()), random.nextInt(cells.cols())) - centre);
        return Sizes.rms(anywhere)
                > WILD * Sizes.rms(Sizes.sample(cells.measurements(), cell -> data.values()[cell] - centre));
    }

    private static boolean weightsMismatch(Data data, Residuals residuals) {
        double[] weights = Objects.requireNonNull(data.weights());
        IntToDoubleFunction weight = i -> weights[data.design() instanceof Cells ? i : residuals.measurement(i)];
        int[] sample = Sizes.positions(residuals.size(), Math.min(residuals.size(), SAMPLE));
        double[] sorted = Arrays.stream(sample).mapToDouble(weight).sorted().toArray();
        double light = sorted[sorted.length / 8];
        double heavy = sorted[sorted.length * 7 / 8];
        double ofLight = Sizes.mad(Arrays.stream(sample)
                .filter(i -> weight.applyAsDouble(i) <= light)
                .mapToDouble(residuals::surprise)
                .toArray());
        double ofHeavy = Sizes.mad(Arrays.stream(sample)
                .filter(i -> weight.applyAsDouble(i) >= heavy)
                .mapToDouble(residuals::surprise)
                .toArray());
        return sample.length >= FEWEST && Math.max(ofLight, ofHeavy) > MISMATCH * Math.min(ofLight, ofHeavy);
    }
}
