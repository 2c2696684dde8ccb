package org.rankfit.internal.operator;

import java.util.Optional;
import java.util.function.BiConsumer;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.spi.Kernels;

/**
 * Bases for the rows and the columns of the unknown matrix in which a sensing design is even. The ridge, the start and the
 * stopping rule all suppose that the measurements see every direction alike. In these bases they do, whatever the
 * design's units and however collinear its lines, and the matrix keeps its rank. A semidefinite one has a single basis.
 */
public record Whitening(LineBasis rows, LineBasis cols) {
    /** The name of the choice by which a fit says that its ridge is in these bases. */
    public static final String CHOICE = "design";

    /** Each side's change moves the other's samples, so the sides take turns, as in the flip-flop algorithm. */
    private static final int TURNS = 3;

    /**
     * Returns the bases of an uneven design, from random mixes of its matrices.
     *
     * @param stack has a row for each row of the matrices, in which they lie side by side; it is changed
     */
    static Optional<Whitening> ofMatrices(Factor stack, int cols, boolean semidefinite, Kernels kernels) {
        int rows = stack.rows();
        Factor byRow = stack;
        if (LineBasis.isEven(byRow, kernels) && LineBasis.isEven(byCol(byRow, cols), kernels)) {
            return Optional.empty();
        }
        LineBasis ofRows = new LineBasis(rows, kernels);
        LineBasis ofCols = new LineBasis(cols, kernels);
        for (int turn = 0; turn < 2 * TURNS; turn++) {
            BiConsumer<LineBasis, Factor> change = turn < TURNS ? LineBasis::equalise : LineBasis::decorrelate;
            change.accept(ofRows, byRow);
            Factor byCol = byCol(byRow, cols);
            change.accept(ofCols, byCol);
            byRow = Factor.of(transposed(byCol).values(), rows, stack.rank());
        }
        return Optional.of(new Whitening(ofRows, semidefinite ? ofRows : ofCols));
    }

    /** Returns the bases of uneven rank-one sensing, from its vectors, one to a row. */
    static Optional<Whitening> ofVectors(Factor left, Factor right, boolean semidefinite, Kernels kernels) {
        Factor byRow = semidefinite ? transposed(left).beside(transposed(right)) : transposed(left);
        Factor byCol = semidefinite ? byRow : transposed(right);
        if (LineBasis.isEven(byRow, kernels) && (semidefinite || LineBasis.isEven(byCol, kernels))) {
            return Optional.empty();
        }
        LineBasis ofRows = basisOf(byRow, kernels);
        return Optional.of(new Whitening(ofRows, semidefinite ? ofRows : basisOf(byCol, kernels)));
    }

    private static LineBasis basisOf(Factor lines, Kernels kernels) {
        LineBasis basis = new LineBasis(lines.rows(), kernels);
        basis.equalise(lines);
        basis.decorrelate(lines);
        return basis;
    }

    private static Factor byCol(Factor byRow, int cols) {
        return transposed(Factor.of(byRow.values(), byRow.size() / cols, cols));
    }

    private static Factor transposed(Factor factor) {
        Factor turned = Factor.zeros(factor.rank(), factor.rows());
        for (int row = 0; row < factor.rows(); row++) {
            for (int col = 0; col < factor.rank(); col++) {
                turned.set(col, row, factor.get(row, col));
            }
        }
        return turned;
    }
}
