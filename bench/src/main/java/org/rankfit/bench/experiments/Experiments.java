package org.rankfit.bench.experiments;

import picocli.CommandLine.Command;

/** The group of commands {@code bench/run experiment NAME}. */
@Command(
        name = "experiment",
        description = "The papers' experiments, each giving CSV files, SVG charts and a page.",
        subcommands = {
            PhaseTransition.Sensing.class,
            Overparameterisation.class,
            PhaseTransition.Completion.class,
            Timing.class,
            OneBit.class,
            NoiseGrowth.class,
            BoundShapes.class,
            BoundChecks.class,
            FixedSteps.class,
            OffCentre.class,
        })
public final class Experiments {}
