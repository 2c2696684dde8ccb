package org.rankfit.internal.recipe;

import java.util.SplittableRandom;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.solver.Budget;

/** What all the solves of one fit share. */
public record Context(Machine machine, Settings settings, Units units, Budget budget, SplittableRandom random) {

    public Context with(Settings other) {
        return new Context(machine, other, units, budget, random);
    }
}
