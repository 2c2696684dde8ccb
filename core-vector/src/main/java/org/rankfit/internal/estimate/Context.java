package org.rankfit.internal.estimate;

import java.util.SplittableRandom;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.solver.Budget;

/** What all the solves of one fit share. */
record Context(Machine machine, Settings settings, Units units, Budget budget, SplittableRandom random) {

    Context with(Settings other) {
        return new Context(machine, other, units, budget, random);
    }
}
