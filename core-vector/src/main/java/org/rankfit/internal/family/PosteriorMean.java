package org.rankfit.internal.family;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.rankfit.internal.algebra.Shape;
import org.rankfit.internal.model.Reliability;
import org.rankfit.internal.model.Tuned;
import org.rankfit.internal.operator.Cells;
import org.rankfit.internal.recipe.Context;
import org.rankfit.internal.recipe.Evidence;
import org.rankfit.internal.recipe.Units;
import org.rankfit.internal.solver.Outcome;

/**
 * A model that averages over the factors that the measurements allow, and so is the minimum of no one objective.
 *
 * @param leftOutEntry a cell's entry without its own measurement, centred and scaled; it holds until the next sweep
 * @param leftOutDoubt that entry's variance, over the typical noise's
 */
@SuppressWarnings("ArrayRecordComponent")
public record PosteriorMean(
        Context context,
        Evidence evidence,
        Frame frame,
        Shape shape,
        double[] point,
        Tuned loss,
        double objective,
        Outcome outcome,
        double[] rowDoubts,
        double[] colDoubts,
        IntToDoubleFunction leftOutEntry,
        IntToDoubleFunction leftOutDoubt)
        implements Fitted {

    /** Returns this model with only its leading components. */
    public PosteriorMean leading(int rank) {
        return new PosteriorMean(
                context,
                evidence,
                frame,
                shape.withRank(rank),
                shape.stacked(point).withRank(rank).values(),
                loss,
                objective,
                outcome,
                rowDoubts,
                colDoubts,
                leftOutEntry,
                leftOutDoubt);
    }

    /** Returns the ridges that come nearest to the learned priors: the noise's variance over each component's. */
    @Override
    public double[] ridge() {
        double temperature = loss.kind().degree() == 0
                ? 1
                : StrictMath.pow(loss.scale(), loss.kind().degree());
        return Arrays.stream(shape.stacked(point).columnSquares())
                .map(squares -> temperature * shape.stackedRows() / Math.max(squares, 1 / Units.LARGEST_VALUE))
                .toArray();
    }

    @Override
    public Noise noise() {
        Reliability rows = new Reliability(frame.rows().noiseScales(), rowDoubts);
        Reliability cols = new Reliability(frame.cols().noiseScales(), colDoubts);
        double[] expected = predict(evidence);
        return new Noise(rows, cols, this::leftOutError, this::surprise, i -> evidence.values()[i] - expected[i]);
    }

    private double leftOutError(int position) {
        Cells cells = evidence.cells();
        double centre =
                frame.rows().centre()[cells.row(position)] + frame.cols().centre()[cells.col(position)];
        double expected = context.mean(centre + spread(position) * leftOutEntry.applyAsDouble(position));
        return Math.sqrt(evidence.weight(position)) * loss.kind().error(evidence.values()[position], expected);
    }

    private double surprise(int position) {
        if (loss.kind().isBinary()) {
            return leftOutError(position);
        }
        Cells cells = evidence.cells();
        double noise = frame.rows().noise()[cells.row(position)] * frame.cols().noise()[cells.col(position)];
        double variance = noise * noise + evidence.weight(position) * leftOutDoubt.applyAsDouble(position);
        return leftOutError(position) / (spread(position) * Math.sqrt(variance));
    }

    private double spread(int position) {
        Cells cells = evidence.cells();
        return frame.rows().spread()[cells.row(position)] * frame.cols().spread()[cells.col(position)];
    }
}
