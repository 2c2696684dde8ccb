package org.rankfit.bench.backends;

import java.util.List;
import org.rankfit.cli.page.Table;
import org.rankfit.cli.page.Text;

/**
 * A figure of one run, beside what it should be.
 *
 * @param floor a looser bound that must hold even where the goal is missed; the goal itself if there is none
 */
record Target(String what, double measured, String shown, boolean atLeast, double goal, double floor) {

    static Target atLeast(String what, Ratio ratio, double goal) {
        return new Target(what, ratio.value(), ratio.toString(), true, goal, goal);
    }

    static Target atMost(String what, Ratio ratio, double goal) {
        return new Target(what, ratio.value(), ratio.toString(), false, goal, goal);
    }

    static Target atMost(String what, double measured, double goal) {
        return new Target(what, measured, Text.number(measured, 2), false, goal, goal);
    }

    Target withFloor(double looser) {
        return new Target(what, measured, shown, atLeast, goal, looser);
    }

    boolean isMet() {
        return reaches(goal);
    }

    static Table table(List<Target> targets) {
        Table table = new Table("Figure", "Measured", "Target", "Floor", "Verdict");
        for (Target each : targets) {
            String verdict = each.isMet() ? "met" : each.reaches(each.floor) ? "missed, floor met" : "missed";
            table.row(
                    each.what,
                    each.shown,
                    each.bound(each.goal),
                    each.floor == each.goal ? "" : each.bound(each.floor),
                    Table.verdict(each.isMet(), verdict));
        }
        return table;
    }

    private boolean reaches(double bound) {
        return atLeast ? measured >= bound : measured <= bound;
    }

    private String bound(double value) {
        return (atLeast ? "≥ " : "≤ ") + Text.number(value);
    }
}
