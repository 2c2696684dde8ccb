package org.rankfit.internal.solver;

import java.util.ArrayList;
import java.util.List;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.objective.Preconditioner;

/** The last few steps s and changes of gradient y, from which L-BFGS builds its inverse Hessian. */
final class CurvatureMemory {

    private static final int LENGTH = 8;

    /** A pair whose s and y are this near to a right angle says nothing of the curvature. */
    private static final double SMALLEST_COSINE = 1e-10;

    private static final double LARGEST_BLIND_GAIN = 16;

    private final Machine machine;
    private final List<Pair> pairs = new ArrayList<>();
    private final double[] work;
    private double gain = 1;

    @SuppressWarnings("ArrayRecordComponent")
    private record Pair(double[] step, double[] change, double curvature) {}

    CurvatureMemory(Machine machine, int size) {
        this.machine = machine;
        work = new double[size];
    }

    /** Writes −H·gradient by the two-loop recursion. */
    void descentDirection(double[] gradient, Preconditioner preconditioner, double[] direction) {
        if (!pairs.isEmpty()) {
            Pair newest = pairs.get(pairs.size() - 1);
            preconditioner.apply(newest.change, work);
            gain = newest.curvature / machine.dot(newest.change, work);
        }
        double[] shares = new double[pairs.size()];
        System.arraycopy(gradient, 0, work, 0, work.length);
        for (int i = pairs.size() - 1; i >= 0; i--) {
            Pair pair = pairs.get(i);
            shares[i] = machine.dot(pair.step, work) / pair.curvature;
            machine.axpy(-shares[i], pair.change, work);
        }
        preconditioner.apply(work, direction);
        for (int i = 0; i < direction.length; i++) {
            direction[i] *= -gain;
        }
        for (int i = 0; i < pairs.size(); i++) {
            Pair pair = pairs.get(i);
            machine.axpy(-shares[i] - machine.dot(pair.change, direction) / pair.curvature, pair.step, direction);
        }
    }

    void remember(double length, double[] direction, double[] gradient, double[] nextGradient) {
        Pair oldest = pairs.size() == LENGTH ? pairs.remove(0) : null;
        double[] step = oldest == null ? new double[work.length] : oldest.step;
        double[] change = oldest == null ? new double[work.length] : oldest.change;
        for (int i = 0; i < step.length; i++) {
            step[i] = length * direction[i];
            change[i] = nextGradient[i] - gradient[i];
        }
        double curvature = machine.dot(step, change);
        if (curvature > SMALLEST_COSINE * machine.norm(step) * machine.norm(change)) {
            pairs.add(new Pair(step, change, curvature));
        } else {
            // The ground is concave here, so forget the past and stride out.
            pairs.clear();
            gain = Math.min(2 * gain, LARGEST_BLIND_GAIN);
        }
    }
}
