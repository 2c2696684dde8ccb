package org.rankfit.internal.model;

import java.util.OptionalInt;
import org.rankfit.internal.algebra.Factor;

/** Where the factors start. */
public sealed interface StartSpec {

    String label();

    /** Returns the rank of the factors that it holds, if it holds any. */
    default OptionalInt rank() {
        return OptionalInt.empty();
    }

    /** From the leading singular vectors of the measurements. */
    record Spectral() implements StartSpec {
        @Override
        public String label() {
            return "spectral";
        }
    }

    /** From random factors of the data's size. */
    record Random() implements StartSpec {
        @Override
        public String label() {
            return "random";
        }
    }

    /** From an earlier fit. */
    record Warm(Model model) implements StartSpec {
        @Override
        public OptionalInt rank() {
            return OptionalInt.of(model.rows().slots().rank());
        }

        @Override
        public String label() {
            return "warm";
        }
    }

    /** From these very factors, with a row for each row and column of the matrix. */
    record Given(Factor left, Factor right) implements StartSpec {
        @Override
        public OptionalInt rank() {
            return OptionalInt.of(left.rank());
        }

        @Override
        public String label() {
            return "given";
        }
    }
}
