package org.rankfit.bench.jmh;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Loops that wait for nothing but the FMA units, or nothing but the memory. */
final class VectorLoops implements Limits.Loops {

    private static final VectorSpecies<Double> WIDEST = DoubleVector.SPECIES_PREFERRED;

    /** Two units that take four or five cycles each need ten independent chains to stay full. */
    private static final int CHAINS = 10;

    /** One core reads faster from several places at once, since each has a prefetch stream of its own. */
    private static final int STREAMS = 8;

    @Override
    public double multiplyAndAdd(int count) {
        DoubleVector half = DoubleVector.broadcast(WIDEST, 0.5);
        DoubleVector a = half.add(1);
        DoubleVector b = half.add(2);
        DoubleVector c = half.add(3);
        DoubleVector d = half.add(4);
        DoubleVector e = half.add(5);
        DoubleVector f = half.add(6);
        DoubleVector g = half.add(7);
        DoubleVector h = half.add(8);
        DoubleVector i = half.add(9);
        DoubleVector j = half.add(10);
        for (int step = count / (CHAINS * WIDEST.length()); step > 0; step--) {
            a = half.fma(half, a);
            b = half.fma(half, b);
            c = half.fma(half, c);
            d = half.fma(half, d);
            e = half.fma(half, e);
            f = half.fma(half, f);
            g = half.fma(half, g);
            h = half.fma(half, h);
            i = half.fma(half, i);
            j = half.fma(half, j);
        }
        return a.fma(b, c).fma(d, e).fma(f, g).fma(h, i).add(j).reduceLanes(VectorOperators.ADD);
    }

    @Override
    public double sum(double[] values) {
        int stride = WIDEST.loopBound(values.length / STREAMS);
        DoubleVector sums = DoubleVector.zero(WIDEST);
        for (int i = 0; i < stride; i += WIDEST.length()) {
            sums = sums.add(fourStreams(values, i, stride).add(fourStreams(values, i + 4 * stride, stride)));
        }
        double sum = sums.reduceLanes(VectorOperators.ADD);
        for (int i = STREAMS * stride; i < values.length; i++) {
            sum += values[i];
        }
        return sum;
    }

    private static DoubleVector fourStreams(double[] values, int at, int stride) {
        return DoubleVector.fromArray(WIDEST, values, at)
                .add(DoubleVector.fromArray(WIDEST, values, at + stride))
                .add(DoubleVector.fromArray(WIDEST, values, at + 2 * stride))
                .add(DoubleVector.fromArray(WIDEST, values, at + 3 * stride));
    }
}
