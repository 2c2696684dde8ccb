package org.rankfit.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;
import org.rankfit.formats.SensingMatrices;
import org.rankfit.formats.Writers;
import org.rankfit.spi.Kernels;

/** A sensing problem, from a vector of measurements and a stack of matrices. */
record SensingInput(SensingMatrices matrices, Problem problem) implements Input {

    static SensingInput read(
            Path data, ReadOptions options, Path operator, boolean positiveSemidefinite, Kernels kernels) {
        double[] values = Readers.vector(data, options);
        SensingMatrices matrices = Readers.operator(operator, kernels);
        try {
            if (matrices.count() != values.length) {
                throw new IllegalArgumentException(data + " has " + values.length + " measurements, but " + operator
                        + " has " + matrices.count() + " matrices; give one matrix for each measurement");
            }
            Problem problem = Problem.sensing(matrices.rows(), matrices.cols(), matrices.matrix(), values);
            return new SensingInput(matrices, positiveSemidefinite ? problem.positiveSemidefinite() : problem);
        } catch (RuntimeException e) {
            matrices.close();
            throw e;
        }
    }

    @Override
    public String description() {
        return String.format(
                Locale.ROOT,
                "Read as %,d measurements, each with a sensing matrix of %,d x %,d; ids count from 0.",
                matrices.count(),
                matrices.rows(),
                matrices.cols());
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
        matrices.close();
    }
}
