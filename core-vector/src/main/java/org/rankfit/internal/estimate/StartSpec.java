package org.rankfit.internal.estimate;

/** Where the factors start. */
public sealed interface StartSpec {

    String label();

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
        public String label() {
            return "warm";
        }
    }
}
