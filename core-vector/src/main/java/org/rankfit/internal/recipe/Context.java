package org.rankfit.internal.recipe;

import java.util.SplittableRandom;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.loss.Link;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.solver.Budget;

/** What all the solves of one fit share. */
public record Context(Machine machine, Settings settings, Units units, Budget budget, SplittableRandom random) {

    public Context with(Settings other) {
        return new Context(machine, other, units, budget, random);
    }

    /** Returns the expected measurement at an output of the operator. */
    public double mean(double output) {
        LossSpec loss = settings.loss();
        return loss.link() == Link.IDENTITY ? output : loss.link().mean(output * units.value() / loss.deviation());
    }

    /** Returns the unit of the measured values, which behind a link have none. */
    public double measuredUnit() {
        return settings.loss().link() == Link.IDENTITY ? units.value() : 1;
    }
}
