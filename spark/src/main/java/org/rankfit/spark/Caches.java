package org.rankfit.spark;

import java.util.ArrayList;
import java.util.List;

/** What a fit has cached, which is released when it ends in any way. */
final class Caches implements AutoCloseable {
    private final List<Runnable> releases = new ArrayList<>();

    <T> Spread<T> keep(Spread<T> spread) {
        add(spread.keep()::release);
        return spread;
    }

    void add(Runnable release) {
        releases.add(release);
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
    }
}
