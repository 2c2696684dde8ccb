package org.rankfit.bench.accuracy;

import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints how often the default fit finds the true rank, and its error over the oracle's, as a Markdown table. */
@Command(name = "auto", description = "The default fit's rank and error, beside an oracle that knows rank and noise.")
public final class AutoCommand implements Runnable {

    @Mixin
    private Seeds seeds = new Seeds();

    @Option(names = "--sensing", description = "The sensing problems, in place of completion at 20, 10 and 4.")
    private boolean sensing;

    @Override
    public void run() {
        List<DefaultFits> all = DefaultFits.of(sensing ? Setting.SENSING : Setting.COMPLETION, seeds.all());
        System.out.println("| Problem | Noise | Ranks | Losses | Error over the oracle's |");
        System.out.println("|---|---|---|---|--:|");
        for (DefaultFits fits : all) {
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %s | %s | %.2f |%n",
                    fits.setting(),
                    fits.noise(),
                    fits.ranks(),
                    fits.losses(),
                    fits.ratio());
        }
        List<DefaultFits.Trial> trials =
                all.stream().flatMap(fits -> fits.trials().stream()).toList();
        System.out.printf(
                Locale.ROOT,
                "%nRank %d in %d of %d fits. Error over the oracle's: geometric mean %.3f, worst %.2f.%n",
                Setting.RANK,
                trials.stream().filter(trial -> trial.rank() == Setting.RANK).count(),
                trials.size(),
                DefaultFits.meanRatio(all),
                DefaultFits.worstRatio(all));
    }
}
