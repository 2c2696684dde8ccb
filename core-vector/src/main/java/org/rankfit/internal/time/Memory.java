package org.rankfit.internal.time;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What a process remembers of its past: the state of a state-space model in innovations form. Its tracks are the values
 * themselves and, for each period, means of the same phase in earlier cycles. Each track is read at a few lags and
 * through three fading means, and a step is predicted by a weighted sum of those readings.
 *
 * <p>A cycle says nothing until it has passed once. So the steps fall into stages, each with weights of its own: before
 * the first period, before the second, and so on.
 */
public final class Memory {
    /** A track is read one step ahead, now, one to three steps back, and through its fading means. */
    static final int TAPS = 8;

    private static final int NOW = 1;

    /** The last step and the two quicker means share a level's estimate about evenly, and a little of it fades. */
    private static final double[] USUAL_FADING = {0, 0, 0.35, 0, 0, 0.3, 0.25, 0.05};

    /** The fading means reach back about 4, 16 and 128 steps. */
    private static final double QUICK = 1 / 4.0;

    private static final double MIDDLE = 1 / 16.0;
    private static final double SLOW = 1 / 128.0;

    /** The shortest period has a track of the last two cycles or so, beside the one of many that every period has. */
    private static final double RECENT_CYCLES = 1 / 2.0;

    private static final double MANY_CYCLES = 1 / 24.0;

    private final int[] periods;

    /** The period of each track, and 0 for the values. */
    private final int[] lags;

    /** Takes periods of two steps or more, in rising order. */
    public Memory(int[] periods) {
        this.periods = periods.clone();
        lags = IntStream.concat(
                        IntStream.concat(IntStream.of(0), Arrays.stream(periods).limit(1)), Arrays.stream(periods))
                .toArray();
    }

    public int[] periods() {
        return periods.clone();
    }

    public int stages() {
        return periods.length + 1;
    }

    /** Returns the number of readings. The first is a constant, which gives the level or the drift. */
    public int size() {
        return 1 + TAPS * lags.length;
    }

    /** Returns how many of the readings a stage has. */
    int size(int stage) {
        return 1 + TAPS * (stage == 0 ? 1 : stage + 2);
    }

    /** Returns weights like Holt and Winters': the mean of the cycles, plus a fading mean of what that has left. */
    double[] usualWeights(int stage) {
        double[] weights = new double[size()];
        System.arraycopy(USUAL_FADING, 0, weights, 1, TAPS);
        for (int period = 0; period < stage; period++) {
            int at = 1 + TAPS * (2 + period);
            for (int tap = 0; tap < TAPS; tap++) {
                weights[at + tap] = ((tap == NOW ? 1 : 0) - USUAL_FADING[tap]) / stage;
            }
        }
        return weights;
    }

    /** Returns a stage's first step, or the end. Step 0 has no past, and belongs to none. */
    int start(int stage, int steps) {
        return stage == stages() ? steps : Math.min(stage == 0 ? 1 : periods[stage - 1], steps);
    }

    /** Returns each value less its prediction, the constant left out. The weights are by stage. */
    double[] innovations(double[] values, double[][] weights) {
        int steps = values.length;
        double[] out = values.clone();
        double[] track = new double[steps + 1];
        for (int index = 0; index < lags.length; index++) {
            fill(index, values, track);
            double quick = track[0];
            double middle = quick;
            double slow = quick;
            double second = quick;
            double third = quick;
            for (int stage = 0, at = 1 + TAPS * index; stage < stages(); stage++) {
                double[] w = Arrays.copyOfRange(weights[stage], at, at + TAPS);
                for (int t = start(stage, steps), end = start(stage + 1, steps); t < end; t++) {
                    double last = track[t - 1];
                    quick = (1 - QUICK) * quick + QUICK * last;
                    middle = (1 - MIDDLE) * middle + MIDDLE * last;
                    slow = (1 - SLOW) * slow + SLOW * last;
                    out[t] -= (w[0] * track[t + 1] + w[1] * track[t])
                            + (w[2] * last + w[3] * second)
                            + (w[4] * third + w[5] * quick)
                            + (w[6] * middle + w[7] * slow);
                    third = second;
                    second = last;
                }
            }
        }
        return out;
    }

    /** The adjoint of {@link #innovations}. */
    double[] adjoint(double[] innovations, double[][] weights) {
        int steps = innovations.length;
        double[] out = innovations.clone();
        double[] track = new double[steps + 1];
        for (int index = 0; index < lags.length; index++) {
            Arrays.fill(track, 0);
            double quick = 0;
            double middle = 0;
            double slow = 0;
            double second = 0;
            double third = 0;
            for (int stage = stages() - 1, at = 1 + TAPS * index; stage >= 0; stage--) {
                double[] w = Arrays.copyOfRange(weights[stage], at, at + TAPS);
                for (int t = start(stage + 1, steps) - 1, first = start(stage, steps); t >= first; t--) {
                    double e = -innovations[t];
                    quick = (1 - QUICK) * quick + w[5] * e;
                    middle = (1 - MIDDLE) * middle + w[6] * e;
                    slow = (1 - SLOW) * slow + w[7] * e;
                    track[t + 1] += w[0] * e;
                    track[t] += w[1] * e;
                    track[t - 1] = w[2] * e + second + QUICK * quick + MIDDLE * middle + SLOW * slow;
                    second = third + w[3] * e;
                    third = w[4] * e;
                }
            }
            track[0] += second + third + (1 - QUICK) * quick + (1 - MIDDLE) * middle + (1 - SLOW) * slow;
            addFromTrack(index, track, out);
        }
        return out;
    }

    /** Walks along some values, which may be written as it goes. */
    final class Reader {
        final double[] readings = new double[size()];
        private final double[] values;
        private final double[][] tracks;
        private int step;

        Reader(double[] values) {
            this.values = values;
            tracks = new double[lags.length][values.length + 1];
            Arrays.fill(readings, values[0]);
            readings[0] = 1;
        }

        /** Moves to the next step, the first time to step 1, and reads from the values before it. */
        void advance() {
            int t = ++step;
            for (int index = 0, at = 1; index < lags.length; index++, at += TAPS) {
                double[] track = tracks[index];
                int lag = lags[index];
                if (lag == 0 || t <= lag) {
                    track[t - 1] = values[t - 1];
                }
                if (lag > 0 && t + 1 >= lag) {
                    int earlier = t + 1 - lag;
                    track[t + 1] = track[earlier] + gain(index, (t + 1) / lag) * (values[earlier] - track[earlier]);
                }
                readings[at] = track[t + 1];
                readings[at + 1] = track[t];
                readings[at + 4] = readings[at + 3];
                readings[at + 3] = readings[at + 2];
                readings[at + 2] = track[t - 1];
                readings[at + 5] += QUICK * (track[t - 1] - readings[at + 5]);
                readings[at + 6] += MIDDLE * (track[t - 1] - readings[at + 6]);
                readings[at + 7] += SLOW * (track[t - 1] - readings[at + 7]);
            }
        }

        double predict(double[] weights) {
            double sum = 0;
            for (int i = 0; i < readings.length; i++) {
                sum += weights[i] * readings[i];
            }
            return sum;
        }
    }

    /** In its first cycle a track is the values themselves, of which only past ones get a weight. */
    private void fill(int index, double[] values, double[] track) {
        int lag = lags[index];
        System.arraycopy(values, 0, track, 0, values.length);
        for (int cycle = 1; lag > 0 && cycle * lag < track.length; cycle++) {
            double gain = gain(index, cycle);
            for (int t = cycle * lag, end = Math.min(t + lag, track.length); t < end; t++) {
                track[t] = track[t - lag] + gain * (values[t - lag] - track[t - lag]);
            }
        }
    }

    /** The adjoint of {@link #fill}. */
    private void addFromTrack(int index, double[] track, double[] out) {
        int lag = lags[index];
        for (int cycle = lag == 0 ? 0 : out.length / lag; cycle >= 1; cycle--) {
            double gain = gain(index, cycle);
            for (int t = cycle * lag, end = Math.min(t + lag, track.length); t < end; t++) {
                out[t - lag] += gain * track[t];
                track[t - lag] += (1 - gain) * track[t];
            }
        }
        for (int t = 0, end = lag == 0 ? out.length : Math.min(lag, out.length); t < end; t++) {
            out[t] += track[t];
        }
    }

    /** A plain mean of the cycles so far, until that would fade more slowly than the track should. */
    private static double gain(int index, int cycles) {
        return Math.max(1.0 / cycles, index == 1 ? RECENT_CYCLES : MANY_CYCLES);
    }
}
