package org.rankfit.bench.jmh;

import org.rankfit.Backend;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.spi.Kernels;

/** One thing to time: a {@link Work} by name, at one size, on one backend, with so many threads. */
public record Case(String work, int size, String backend, int threads) {

    /** Stands in the backend's place for work that uses none. */
    public static final String NO_BACKEND = "none";

    /** Reads what {@link #toString} writes. */
    public static Case parse(String text) {
        String[] parts = text.split("/", -1);
        if (parts.length != 4) {
            throw new IllegalArgumentException("a case is work/size/backend/threads, not '" + text + "'");
        }
        return new Case(parts[0], Integer.parseInt(parts[1]), parts[2], Integer.parseInt(parts[3]));
    }

    public Case onBackend(String other) {
        return new Case(work, size, other, threads);
    }

    public Case onThreads(int other) {
        return new Case(work, size, backend, other);
    }

    public Workload open() {
        return Work.named(work).workload().apply(this);
    }

    /** Whether the result must match its reference to rounding. */
    public boolean mustMatchReference() {
        return Work.find(work).filter(Work.LOOPS::contains).isPresent();
    }

    public boolean measuresMachine() {
        return work.endsWith("Limit");
    }

    /** Whether a compiled call needs no memory. Products pack their operands, and threads are handed tasks. */
    public boolean shouldAllocateNothing() {
        return threads == 1 && !work.startsWith("gemm") && (mustMatchReference() || measuresMachine());
    }

    /** Nothing is known of a peer, or of a saved run's work that the suite no longer has. */
    public Cost cost() {
        return Work.find(work).map(known -> known.cost().apply(size)).orElse(Cost.UNKNOWN);
    }

    Kernels kernels() {
        return Backend.named(backend).kernels();
    }

    /** The caller closes its workers. */
    Machine machine() {
        return new Machine(kernels(), new Workers(threads));
    }

    @Override
    public String toString() {
        return work + "/" + size + "/" + backend + "/" + threads;
    }
}
