package org.rankfit.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.partitions.ColumnStep;
import org.rankfit.internal.partitions.Partitions;
import org.rankfit.internal.partitions.Sum;

/**
 * {@link Partitions} on Spark. Each is opened from its data, which never change, and a state. Spark may compute anything
 * twice, so no cached state is ever changed: changes wait until something is asked, and then make the next generation
 * from a copy.
 */
final class SparkPartitions<D, S, P> implements Partitions<P>, AutoCloseable {
    /** So many generations, some four sweeps, are at most computed again after a failure. */
    private static final int LINEAGE = 24;

    /** How one kind of partition is put together, and taken apart. */
    interface Kind<D, S, P> extends Serializable {
        /** Without a state, the partition is new. */
        P open(D data, @Nullable S state);

        S save(P partition);

        S copy(S state);
    }

    private final Spread<D> data;
    private final Layout layout;
    private final Kind<D, S, P> kind;
    private @Nullable Spread<S> states;

    /** The changes to come, each as it was when it was given, since the control goes on changing what they capture. */
    private final List<Frozen<Change<P>>> changes = new ArrayList<>();

    /** Totals that the partitions take before those changes. */
    private @Nullable Delivery<P> delivery;

    private final List<Spread<S>> cached = new ArrayList<>();

    /** The last generation that has no lineage, and how many have followed it. */
    private @Nullable Spread<S> root;

    private int age;

    private record Delivery<P>(Frozen<ColumnStep<P>> step, int round, Spread<float[]> totals) {}

    SparkPartitions(Spread<D> data, Layout layout, Kind<D, S, P> kind) {
        this.data = data;
        this.layout = layout;
        this.kind = kind;
    }

    @Override
    public boolean isWhole() {
        return layout.isWhole;
    }

    @Override
    public void change(Change<P> change) {
        changes.add(new Frozen<>(change));
    }

    @Override
    public <T extends Sum<T>> T sum(Query<P, T> query) {
        // Only a generation that the very next job computes can take a checkpoint in passing.
        boolean cuts = isBehind() && age >= LINEAGE;
        advance(cuts);
        T sum = map((own, partition) -> query.of(partition)).sum();
        if (cuts) {
            root = states;
            age = 0;
        }
        List<Spread<S>> spent = cached.stream()
                .filter(generation -> !generation.equals(states) && !generation.equals(root))
                .toList();
        spent.forEach(Spread::release);
        cached.removeAll(spent);
        return sum;
    }

    @Override
    public void updateCols(ColumnStep<P> step) {
        if (data.size() == 1) {
            change(step::atOnce);
            return;
        }
        Frozen<ColumnStep<P>> frozen = new Frozen<>(step);
        for (int next = 0; next < step.rounds(); next++) {
            int round = next;
            Spread<float[]> sums = map((own, partition) -> frozen.get().give(partition, round));
            delivery = new Delivery<>(frozen, round, layout.homes.add(sums));
        }
    }

    /** Returns what a function makes of each partition as it is now. Use it before the next change. */
    <R> Spread<R> map(Function2<D, P, R> function) {
        advance(false);
        return opened(false, function);
    }

    @Override
    public void close() {
        cached.forEach(Spread::release);
        cached.clear();
    }

    private boolean isBehind() {
        return delivery != null || !changes.isEmpty();
    }

    private <R> Spread<R> opened(boolean toChange, Function2<D, P, R> function) {
        Kind<D, S, P> opener = kind;
        return states == null
                ? data.map(own -> function.call(own, opener.open(own, null)))
                : data.zip(
                        states,
                        (own, state) -> function.call(own, opener.open(own, toChange ? opener.copy(state) : state)));
    }

    private void advance(boolean cuts) {
        if (!isBehind()) {
            return;
        }
        Spread<P> next = opened(true, (own, partition) -> partition);
        if (delivery != null) {
            Frozen<ColumnStep<P>> step = delivery.step;
            int round = delivery.round;
            next = next.zip(delivery.totals, (partition, totals) -> {
                step.get().take(partition, round, totals);
                return partition;
            });
        }
        Kind<D, S, P> opener = kind;
        List<Frozen<Change<P>>> due = List.copyOf(changes);
        states = next.map(partition -> {
            due.forEach(change -> change.get().apply(partition));
            return opener.save(partition);
        });
        cached.add(cuts ? states.keepWithoutLineage() : states.keep());
        changes.clear();
        delivery = null;
        age++;
    }
}
