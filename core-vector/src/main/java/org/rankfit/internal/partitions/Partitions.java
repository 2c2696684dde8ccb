package org.rankfit.internal.partitions;

import java.io.Serializable;

/**
 * A fit's data and state, in partitions. A partition has some rows with all their cells, and a replica of each column that they
 * touch. All replicas of a column take the same steps, and one partition {@linkplain Roster#owned owns} it in sums.
 *
 * <p>The control sees only sums. What it passes in may be sent to other machines, and run again after a failure, so it
 * must capture only what can be serialised, and depend on nothing but that and its partition.
 */
public interface Partitions<P> {

    /** Returns whether the data are sure to lie in one partition, however many the user asks for. */
    boolean isWhole();

    /** Changes every partition. */
    void change(Change<P> change);

    /** Returns the sum of what the partitions answer, added in one order. */
    <S extends Sum<S>> S sum(Query<P, S> query);

    /** Changes every column by what all its cells say, whichever partitions they lie in. */
    void updateCols(ColumnStep<P> step);

    /** Work on one partition. */
    @FunctionalInterface
    interface Change<P> extends Serializable {
        void apply(P partition);
    }

    /** A question to one partition, which leaves it as it is. */
    @FunctionalInterface
    interface Query<P, S> extends Serializable {
        S of(P partition);
    }

    /** Returns one partition that holds everything, and is worked on at once. */
    static <P> Partitions<P> of(P partition) {
        return new Partitions<>() {
            @Override
            public boolean isWhole() {
                return true;
            }

            @Override
            public void change(Change<P> change) {
                change.apply(partition);
            }

            @Override
            public <S extends Sum<S>> S sum(Query<P, S> query) {
                return query.of(partition);
            }

            @Override
            public void updateCols(ColumnStep<P> step) {
                step.atOnce(partition);
            }
        };
    }
}
