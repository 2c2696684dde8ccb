package org.rankfit;

import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;
import org.rankfit.internal.estimate.Estimator;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.kernels.Workers;
import org.rankfit.internal.model.Decision;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.StartSpec;
import org.rankfit.internal.objective.GramPenalty;
import org.rankfit.spi.Progress;

/**
 * The settings of a fit. It is immutable, and any number of threads may fit with it at once.
 *
 * <pre>{@code
 * Fit fit = Recovery.builder().rank(5).build().fit(problem);
 * }</pre>
 */
public final class Recovery {

    private final Settings settings;
    private final Backend backend;
    private final int threads;

    private Recovery(Settings settings, Backend backend, int threads) {
        this.settings = settings;
        this.backend = backend;
        this.threads = threads;
    }

    /** Returns a builder with the default settings. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Fits a problem. Not converging is no error: see {@link Fit#converged}.
     *
     * @throws IllegalArgumentException if the settings cannot serve this problem, or it does not fit in the heap
     * @throws java.util.concurrent.CancellationException if the thread is interrupted; its flag stays set
     */
    public Fit fit(Problem problem) {
        try (Estimator estimator = estimator()) {
            return new Fit(estimator.fit(problem.data(), settings));
        }
    }

    /**
     * Returns a session that fits a problem's cells or sensing matrices to one set of values after another.
     *
     * @throws IllegalArgumentException if the problem is a function, which has no values
     */
    public Session open(Problem problem) {
        if (problem.data().function() != null) {
            throw new IllegalArgumentException("this problem is a function of its own, so it has no values to replace");
        }
        return new Session(problem.data(), settings, estimator());
    }

    /**
     * Returns whether a table's columns may be of several {@linkplain ColumnKind kinds}. They may not under a plain
     * model, a named solver, a ridge, a penalty, a link, or a loss other than auto, adaptive, squared, huber, cauchy or l1.
     */
    public boolean servesColumnKinds() {
        return Estimator.sweepsTables(settings);
    }

    Settings settings() {
        return settings;
    }

    <T> T onMachine(Function<Machine, T> work) {
        try (Workers workers = Workers.interruptible(threads)) {
            return work.apply(new Machine(backend.kernels(), workers));
        }
    }

    private Estimator estimator() {
        return new Estimator(new Machine(backend.kernels(), Workers.interruptible(threads)), backendDecision());
    }

    private Decision backendDecision() {
        String reason = backend == Backend.auto() ? Backend.explainAuto() : "as asked";
        return new Decision("backend", backend.name(), backend.kernels().name(), reason);
    }

    /** Collects settings. What is set here is never overridden. */
    public static final class Builder {

        private static final int DEFAULT_MAX_ITERATIONS = 10_000;

        private OptionalInt rank = OptionalInt.empty();
        private OptionalDouble ridge = OptionalDouble.empty();
        private Loss loss = Loss.auto();
        private Solver solver = Solver.auto();
        private Optional<StartSpec> start = Optional.empty();
        private double matrixRidge;
        private double balance;
        private int restarts;
        private long seed;
        private boolean plain;
        private int maxIterations = DEFAULT_MAX_ITERATIONS;
        private OptionalDouble tolerance = OptionalDouble.empty();
        private Progress progress = (stage, iteration, objective) -> true;
        private Backend backend = Backend.auto();
        private int threads = Runtime.getRuntime().availableProcessors();

        private Builder() {}

        /** Sets the rank. By default it is found from the data. */
        public Builder rank(int rank) {
            this.rank = OptionalInt.of(Arguments.atLeast("the rank", rank, 1));
            return this;
        }

        /** Adds ½·ridge·(‖U‖² + ‖V‖²) to the loss; 0 is none. By default the ridge follows the noise. */
        public Builder ridge(double ridge) {
            this.ridge = OptionalDouble.of(Arguments.notNegative("the ridge", ridge));
            return this;
        }

        /** Adds ½·η·‖M‖², which keeps the estimate of 1-bit data from growing spikes. None by default. */
        public Builder matrixRidge(double eta) {
            matrixRidge = Arguments.notNegative("the matrix ridge", eta);
            return this;
        }

        /** Adds ¼·μ·‖UᵀU − VᵀV‖², which evens out the factors and leaves the best matrix as it is. None by default. */
        public Builder balance(double mu) {
            balance = Arguments.notNegative("the balance", mu);
            return this;
        }

        /** Sets the loss. */
        public Builder loss(Loss loss) {
            this.loss = Objects.requireNonNull(loss);
            return this;
        }

        /** Sets the solver. */
        public Builder solver(Solver solver) {
            this.solver = Objects.requireNonNull(solver);
            return this;
        }

        /** Sets where the fit begins. */
        public Builder start(Start start) {
            this.start = Optional.of(start.spec());
            return this;
        }

        /**
         * Fits so many more times, from random starts, or until one is exact, and keeps the best. Each has the full
         * number of iterations.
         */
        public Builder restarts(int restarts) {
            this.restarts = Arguments.atLeast("the number of restarts", restarts, 0);
            return this;
        }

        /** Sets the seed, 0 by default. One seed and backend give the same bits on any number of threads. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** Keeps the model to exactly U Vᵀ, with no offsets and no scaling. */
        public Builder plain(boolean plain) {
            this.plain = plain;
            return this;
        }

        /** Caps the solver's steps over all stages of a fit, at 10,000 by default. */
        public Builder maxIterations(int maxIterations) {
            this.maxIterations = Arguments.atLeast("max-iterations", maxIterations, 1);
            return this;
        }

        /**
         * Runs until the gradient's norm is this share of its norm at the start; 0 runs until nothing improves. By
         * default a fit stops when further steps would gain far less than the noise hides.
         */
        public Builder tolerance(double tolerance) {
            this.tolerance = OptionalDouble.of(Arguments.notNegative("the tolerance", tolerance));
            return this;
        }

        /** Sets a callback that sees each step, and may end the fit. */
        public Builder progress(Progress progress) {
            this.progress = Objects.requireNonNull(progress);
            return this;
        }

        /** Sets the backend. */
        public Builder backend(Backend backend) {
            this.backend = Objects.requireNonNull(backend);
            return this;
        }

        /**
         * Sets the threads of each fit, the caller's included; by default one for each processor. None outlives the
         * fit.
         */
        public Builder threads(int threads) {
            this.threads = Arguments.atLeast("the number of threads", threads, 1);
            return this;
        }

        /**
         * Returns the recovery.
         *
         * @throws IllegalArgumentException if the backend cannot run here
         */
        public Recovery build() {
            backend.kernels();
            return new Recovery(
                    new Settings(
                            rank,
                            ridge,
                            new GramPenalty(matrixRidge, balance),
                            loss.spec(),
                            solver.kind(),
                            solver.step(),
                            solver.radius(),
                            start,
                            restarts,
                            seed,
                            plain,
                            maxIterations,
                            tolerance,
                            progress),
                    backend,
                    threads);
        }
    }
}
