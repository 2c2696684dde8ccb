package org.rankfit.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;
import org.rankfit.formats.SensingMatrices;
import org.rankfit.formats.Writers;
import org.rankfit.spi.Kernels;

/** A sensing problem, from a vector of measurements and either a stack of matrices or two tables of vectors. */
@SuppressWarnings("ArrayRecordComponent")
record SensingInput(@Nullable SensingMatrices matrices, Problem problem, double[] values) implements Input {

    /** All of a sensing problem but its operator. */
    @SuppressWarnings("ArrayRecordComponent")
    record Measured(Path file, double[] values, double @Nullable [] weights, boolean positiveSemidefinite) {

        private void requireOneEach(Path other, int count, String things) {
            if (count != values.length) {
                throw new IllegalArgumentException(file + " has " + values.length + " measurements, but " + other
                        + " has " + count + " " + things + "; give one for each measurement");
            }
        }

        private Problem complete(Problem problem) {
            Problem weighted = weights == null ? problem : problem.withWeights(weights);
            return positiveSemidefinite ? weighted.asPositiveSemidefinite() : weighted;
        }
    }

    static SensingInput ofMatrices(Measured measured, Path operator, Kernels kernels) {
        SensingMatrices matrices = Readers.operator(operator, kernels);
        try {
            measured.requireOneEach(operator, matrices.count(), "matrices");
            Problem problem = Problem.sensing(matrices.rows(), matrices.cols(), matrices.matrix(), measured.values);
            return new SensingInput(matrices, measured.complete(problem), measured.values);
        } catch (RuntimeException e) {
            matrices.close();
            throw e;
        }
    }

    static SensingInput ofVectors(Measured measured, Path leftFile, @Nullable Path rightFile, ReadOptions options) {
        double[][] left = vectors(measured, leftFile, options);
        double[][] right = rightFile == null ? left : vectors(measured, rightFile, options);
        return new SensingInput(
                null, measured.complete(Problem.rankOneSensing(left, right, measured.values)), measured.values);
    }

    private static double[][] vectors(Measured measured, Path file, ReadOptions options) {
        double[][] vectors = Readers.dense(file, options);
        measured.requireOneEach(file, vectors.length, "rows");
        return vectors;
    }

    @Override
    public String description() {
        return String.format(
                Locale.ROOT,
                "Read as %,d measurements, each with a %s of %,d x %,d; ids count from 0.",
                values.length,
                matrices == null ? "rank-one sensing matrix" : "sensing matrix",
                problem.rows(),
                problem.cols());
    }

    @Override
    public List<String> warnings() {
        return List.of();
    }

    @Override
    public void writeEstimate(Path file, Fit fit) {
        Writers.matrix(file, fit.rows(), fit.cols(), fit::predictRow);
    }

    @Override
    public void close() {
        if (matrices != null) {
            matrices.close();
        }
    }
}
