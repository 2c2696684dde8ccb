package org.rankfit.internal.sweep;

import org.rankfit.internal.likelihood.Batch;
import org.rankfit.internal.likelihood.Likelihood;
import org.rankfit.internal.likelihood.NoiseLevel;
import org.rankfit.internal.partitions.Partitions;
import org.rankfit.internal.partitions.Sum;

/** The steps that read the cells: one pass over the rows of every partition, and one over the columns. */
final class Sweep {
    private final Partitions<SweepPartition> partitions;
    private final Likelihood likelihood;
    private final NoiseLevel noise;

    /** Some of the sample's cells, in the order of their {@linkplain SweepCells.Runs#lots lots}. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Sampled(Batch cells, long[] lots) implements Sum<Sampled> {
        @Override
        public Sampled plus(Sampled other) {
            Sampled both =
                    new Sampled(new Batch(cells.size + other.cells.size), new long[cells.size + other.cells.size]);
            both.cells.size = 0;
            for (int i = 0, j = 0; i + j < both.lots.length; ) {
                boolean isOwn = j == other.lots.length || (i < lots.length && lots[i] <= other.lots[j]);
                Sampled from = isOwn ? this : other;
                int k = isOwn ? i++ : j++;
                both.lots[both.cells.size] = from.lots[k];
                both.cells.append(from.cells, k, k + 1);
            }
            return both;
        }
    }

    Sweep(Partitions<SweepPartition> partitions, Likelihood likelihood, NoiseLevel noise) {
        this.partitions = partitions;
        this.likelihood = likelihood;
        this.noise = noise;
    }

    void run(Pace pace) {
        Likelihood answers = likelihood;
        NoiseLevel level = noise;
        partitions.change(each -> each.passes().updateRows(answers, level, pace));
        partitions.updateCols(new ColumnUpdate(pace));
        noise.learnLines(partitions, SweepPartition::noise);
    }

    /** Lets the beliefs follow the stand-ins as they are. Left-out estimates hold only for beliefs that have. */
    void settle() {
        Likelihood answers = likelihood;
        NoiseLevel level = noise;
        partitions.change(each -> each.passes().settleRows(answers, level));
        partitions.updateCols(new ColumnUpdate(Pace.SETTLING));
    }

    void finish() {
        Likelihood answers = likelihood;
        NoiseLevel level = noise;
        partitions.change(each -> each.finish(answers, level));
        partitions.updateCols(new CellEstimates.Deviations());
    }

    /** Returns the left-out estimates of the same cells at every call. */
    Batch sample() {
        NoiseLevel level = noise;
        return partitions.sum(each -> new Sampled(
                        each.passes().sample(level), each.cells.sample().lots()))
                .cells;
    }
}
