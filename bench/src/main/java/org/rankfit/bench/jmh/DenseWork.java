package org.rankfit.bench.jmh;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.operator.Operator;
import org.rankfit.internal.operator.Sensing;
import org.rankfit.spi.Matrix;

/** Sensing: a dense operator in the backend's own storage, called as a fit calls it. */
final class DenseWork {

    private static final int SIDE = 50;
    static final int CELLS = SIDE * SIDE;
    private static final int RANK = 5;

    private final int count;
    private final Machine machine;
    private final Matrix matrices;
    private final Operator operator;
    private final double[] values;

    private DenseWork(Case of) {
        count = of.size();
        machine = of.machine();
        matrices = machine.kernels().newMatrix(count, CELLS);
        for (int i = 0; i < count; i++) {
            matrices.setRow(i, matrix(i));
        }
        operator = Sensing.of(SIDE, SIDE, matrices).open(machine);
        values = new Inputs().signed(count);
    }

    /** Drawn again when a reference needs it, so that no second copy of the operator is kept. */
    private static double[] matrix(int index) {
        return new Inputs(-1L - index).signed(CELLS);
    }

    static Workload forward(Case of) {
        DenseWork work = new DenseWork(of);
        double[] side = new Inputs(2).signed(SIDE);
        Factor factor = Factor.of(side, SIDE, 1);
        double[] out = new double[work.count];
        return new Workload(out, () -> work.operator.measure(factor, factor, out))
                .summing(terms ->
                        work.forEachEntry((i, cell, a) -> terms.add(i, a * side[cell / SIDE] * side[cell % SIDE])))
                .releasing(work::close);
    }

    /** The adjoint is known only by its products, so the output is its product with a column of ones. */
    static Workload adjoint(Case of) {
        DenseWork work = new DenseWork(of);
        Factor ones = Factor.of(DoubleStream.generate(() -> 1).limit(SIDE).toArray(), SIDE, 1);
        Factor out = Factor.zeros(SIDE, 1);
        return new Workload(
                        out.values(), () -> work.operator.adjoint(work.values).addProduct(ones, out))
                .summing(terms -> work.forEachEntry((i, cell, a) -> terms.add(cell / SIDE, a * work.values[i])))
                .releasing(work::close);
    }

    static Workload gradient(Case of) {
        DenseWork work = new DenseWork(of);
        Gradient gradient = new Gradient(work.machine, work.operator, RANK, work.values);
        return gradient.workload()
                .summing(terms -> work.addGradient(gradient, terms))
                .releasing(work::close);
    }

    private void addGradient(Gradient gradient, Terms terms) {
        double[] estimate = new double[CELLS];
        Arrays.setAll(estimate, cell -> gradient.entry(cell / SIDE, cell % SIDE));
        double[] residuals = Arrays.stream(values).map(value -> -value).toArray();
        forEachEntry((i, cell, a) -> residuals[i] += a * estimate[cell]);
        double[] slopes = new double[CELLS];
        forEachEntry((i, cell, a) -> slopes[cell] += a * residuals[i]);
        for (int cell = 0; cell < CELLS; cell++) {
            gradient.addCell(terms, cell / SIDE, cell % SIDE, slopes[cell]);
        }
    }

    private interface Entry {
        void visit(int measurement, int cell, double value);
    }

    private void forEachEntry(Entry entry) {
        double scale = 1 / operator.unit();
        for (int i = 0; i < count; i++) {
            double[] matrix = matrix(i);
            for (int cell = 0; cell < CELLS; cell++) {
                entry.visit(i, cell, scale * matrix[cell]);
            }
        }
    }

    private void close() {
        operator.close();
        matrices.close();
        machine.workers().close();
    }
}
