package org.rankfit.internal.gauss;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.spi.Kernels;

/**
 * Gauss transforms in linear time. One pass over the points sums each box's moments, the {@link Grid} turns those into
 * one polynomial for each box, and a second pass evaluates it.
 */
final class LinearPlan implements GaussPlan {

    /** A segment also spreads some hundreds of its neighbours' boxes, so it is worth a thread from this length on. */
    private static final int MIN_SEGMENT = 1 << 12;

    private static final int MAX_SEGMENTS = 16;

    private final Expansion expansion;
    private final Boxes boxes;
    private final Grid grid;
    private final List<Segment> segments = new ArrayList<>();
    private final CompensatedSum logSum = new CompensatedSum();

    private double bandwidth;
    private int segmentCount;

    // Tables with a row of terms for each box.
    private double[] moments = {};
    private double[] polynomials = {};
    private double[] bends = {};

    // The arguments of the evaluation under way are fields, so that starting its tasks allocates nothing.
    private final IntConsumer logarithmTask = this::takeLogarithm;
    private final IntConsumer gradientTask = this::takeGradient;
    private Kernels kernels = new ScalarKernels();
    private double floor;
    private double factor;

    LinearPlan(double tolerance) {
        expansion = new Expansion(tolerance);
        boxes = new Boxes(expansion);
        grid = new Grid(expansion);
    }

    @Override
    public void setPoints(Machine machine, double[] points, double newBandwidth) {
        bandwidth = newBandwidth;
        expansion.fit(bandwidth, points.length);
        boxes.place(machine, points);
        boxes.listOccupied(grid);
        moments = Capacity.ensure(moments, boxes.tableLength());
        polynomials = Capacity.ensure(polynomials, boxes.tableLength());
        segmentCount = Integer.highestOneBit(Math.max(1, Math.min(grid.size() / MIN_SEGMENT, MAX_SEGMENTS)));
        for (int number = 0; number < segmentCount; number++) {
            if (number == segments.size()) {
                segments.add(new Segment(expansion, grid));
            }
            segments.get(number)
                    .setRange(
                            Workers.partStart(number, segmentCount, grid.size()),
                            Workers.partStart(number + 1, segmentCount, grid.size()));
        }
    }

    /** A lone point gets its own charge times k(0) = 1, k′(0) = 0 and k″(0) = −2. */
    @Override
    public void transform(
            Machine machine,
            double @Nullable [] charges,
            double @Nullable [] values,
            double @Nullable [] slopes,
            double @Nullable [] curves) {
        kernels = machine.kernels();
        double[] own = charges == null ? Boxes.UNIT : charges;
        if (charges != null) {
            boxes.sumMoments(machine, charges, moments);
        }
        double[] sources = charges == null ? boxes.counts() : moments;
        machine.workers().run(segmentCount, number -> convolve(number, sources, polynomials));
        if (values != null) {
            boxes.evaluate(machine, polynomials, 1, own, values);
        }
        differentiate(polynomials);
        if (slopes != null) {
            boxes.evaluate(machine, polynomials, 0, own, slopes);
        }
        if (curves != null) {
            differentiate(polynomials);
            boxes.evaluate(machine, polynomials, -2, own, curves);
        }
    }

    /** The gradient is the slope of −(log(S + floor) + G[w]), which is exactly that of the truncated sum. */
    @Override
    public double logDensity(Machine machine, double newFloor, double newFactor, double @Nullable [] gradient) {
        kernels = machine.kernels();
        floor = newFloor;
        factor = newFactor;
        machine.workers().run(segmentCount, logarithmTask);
        logSum.reset().add(boxes.counts()[Boxes.LONE] * StrictMath.log1p(floor));
        for (int number = 0; number < segmentCount; number++) {
            logSum.add(segments.get(number).logSum());
        }
        if (gradient != null) {
            machine.workers().run(segmentCount, gradientTask);
            boxes.evaluate(machine, polynomials, 0, Boxes.UNIT, gradient);
        }
        return -factor * logSum.value();
    }

    @Override
    public void curvature(Machine machine, double densityFloor, double[] out) {
        kernels = machine.kernels();
        bends = Capacity.ensure(bends, boxes.tableLength());
        double ratio = expansion.boxWidth() / bandwidth;
        machine.workers().run(segmentCount, number -> {
            convolve(number, boxes.counts(), polynomials)
                    .takeCurvature(boxes.counts(), densityFloor, 4 * ratio * ratio, polynomials, moments);
        });
        machine.workers().run(segmentCount, number -> {
            Segment segment = convolve(number, moments, bends);
            segment.differentiate(bends, 1);
            segment.differentiate(bends, 1);
            segment.subtract(bends, 1 / expansion.boxWidth(), polynomials);
        });
        boxes.evaluate(machine, polynomials, 0, Boxes.UNIT, out);
    }

    private void takeLogarithm(int number) {
        convolve(number, boxes.counts(), polynomials).takeLogarithm(boxes.counts(), floor, polynomials, moments);
    }

    private void takeGradient(int number) {
        segments.get(number).addTransform(kernels, moments, polynomials);
        segments.get(number).differentiate(polynomials, -factor / expansion.boxWidth());
    }

    /** Sets a segment's polynomials, and returns the segment. */
    private Segment convolve(int number, double[] sources, double[] out) {
        Segment segment = segments.get(number);
        segment.clear(out);
        segment.addTransform(kernels, sources, out);
        return segment;
    }

    /** Differentiates by x/h. */
    private void differentiate(double[] table) {
        for (int number = 0; number < segmentCount; number++) {
            segments.get(number).differentiate(table, bandwidth / expansion.boxWidth());
        }
    }
}
