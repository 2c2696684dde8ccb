package org.rankfit.bench.solvers;

import picocli.CommandLine.Command;

/** The group of commands {@code bench/run solvers NAME}. */
@Command(
        name = "solvers",
        description = "What the solvers recover, each figure beside its target.",
        subcommands = {TracksCommand.class, SparseCommand.class})
public final class SolversCommand {}
