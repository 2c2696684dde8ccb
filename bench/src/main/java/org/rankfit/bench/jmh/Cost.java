package org.rankfit.bench.jmh;

/**
 * The least that one call must do. A count is 0 where the work has no simple one.
 *
 * @param cells what a time is divided by, for work that is shown for each cell
 * @param flops the floating-point operations of the formula, with a fused multiply-add as two
 * @param isSingle whether those are in single precision
 * @param bytes what the call reads from its working set
 * @param workingSet the bytes that a cache must hold to serve those reads
 */
public record Cost(double cells, double flops, boolean isSingle, double bytes, double workingSet) {

    static final Cost UNKNOWN = ofCells(0);

    static Cost ofCells(double cells) {
        return new Cost(cells, 0, false, 0, 0);
    }

    /** Work in double precision that reads each of so many doubles once. */
    static Cost of(double flops, double doubles) {
        return new Cost(0, flops, false, Double.BYTES * doubles, Double.BYTES * doubles);
    }
}
