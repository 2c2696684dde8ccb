package org.rankfit.internal.partitions;

/** A sum over the rows, and the same over the columns. */
public record Both<S extends Sum<S>>(S rows, S cols) implements Sum<Both<S>> {

    @Override
    public Both<S> plus(Both<S> other) {
        return new Both<>(rows.plus(other.rows), cols.plus(other.cols));
    }
}
