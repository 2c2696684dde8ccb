package org.rankfit.internal.likelihood;

import java.util.List;
import java.util.Set;

/** A likelihood for each column. Columns may share one, which then learns from them all. */
public final class ByColumn implements Likelihood {
    private final List<Likelihood> ofCol;

    private ByColumn(List<Likelihood> ofCol) {
        this.ofCol = ofCol;
    }

    public static Likelihood of(List<Likelihood> ofCol) {
        return Set.copyOf(ofCol).size() == 1 ? ofCol.get(0) : new ByColumn(ofCol);
    }

    @Override
    public void respond(Batch cells, int from, int to) {
        for (int first = from, end; first < to; first = end) {
            Likelihood likelihood = ofCol.get(cells.col[first]);
            end = first + 1;
            while (end < to && ofCol.get(cells.col[end]).equals(likelihood)) {
                end++;
            }
            likelihood.respond(cells, first, end);
        }
    }

    @Override
    public double loss(Batch cells, int cell) {
        return ofCol.get(cells.col[cell]).loss(cells, cell);
    }

    @Override
    public double rarity(Batch cells, int cell) {
        return ofCol.get(cells.col[cell]).rarity(cells, cell);
    }

    @Override
    public void learn(Batch sample, boolean settled) {
        Batch own = new Batch(sample.size);
        for (Likelihood likelihood : Set.copyOf(ofCol)) {
            own.size = 0;
            for (int k = 0; k < sample.size; k++) {
                if (ofCol.get(sample.col[k]).equals(likelihood)) {
                    own.append(sample, k, k + 1);
                }
            }
            likelihood.learn(own, settled);
        }
    }
}
