package org.rankfit.internal.algebra;

import java.util.function.BiConsumer;
import org.rankfit.spi.Kernels;

/** A matrix that is known only by its products with thin factors. */
public interface ImplicitMatrix {

    int rows();

    int cols();

    /** Adds this · in to out. */
    void addProduct(Factor in, Factor out);

    /** Adds thisᵀ · in to out. */
    void addTransposeProduct(Factor in, Factor out);

    default Factor times(Factor in) {
        Factor out = Factor.zeros(rows(), in.rank());
        addProduct(in, out);
        return out;
    }

    default Factor transposeTimes(Factor in) {
        Factor out = Factor.zeros(cols(), in.rank());
        addTransposeProduct(in, out);
        return out;
    }

    /** Returns this + thisᵀ, of a square matrix. */
    default ImplicitMatrix plusTranspose() {
        BiConsumer<Factor, Factor> both = (in, out) -> {
            addProduct(in, out);
            addTransposeProduct(in, out);
        };
        return of(rows(), cols(), both, both);
    }

    /** Returns a view of a stored matrix. */
    static ImplicitMatrix of(Factor dense, Kernels kernels) {
        return of(
                dense.rows(),
                dense.rank(),
                (in, out) -> out.add(1, dense.times(in, kernels), kernels),
                (in, out) -> out.add(1, dense.transposeTimes(in, kernels), kernels));
    }

    /** Returns the matrix with these two products. */
    static ImplicitMatrix of(
            int rows, int cols, BiConsumer<Factor, Factor> addProduct, BiConsumer<Factor, Factor> addTransposeProduct) {
        return new ImplicitMatrix() {
            @Override
            public int rows() {
                return rows;
            }

            @Override
            public int cols() {
                return cols;
            }

            @Override
            public void addProduct(Factor in, Factor out) {
                addProduct.accept(in, out);
            }

            @Override
            public void addTransposeProduct(Factor in, Factor out) {
                addTransposeProduct.accept(in, out);
            }
        };
    }
}
