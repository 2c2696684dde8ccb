package org.rankfit.internal.partitions;

/**
 * How many rows, or columns, there are, and how long.
 *
 * @param squares the sum of the squares of the lines' counts
 * @param logs the sum of log(1 + count)
 * @param plural how many lines have more than one cell
 */
public record Census(long lines, long cells, double squares, double logs, long plural) implements Sum<Census> {

    public static Census of(Roster roster) {
        long cells = 0;
        double squares = 0;
        double logs = 0;
        long plural = 0;
        for (int line = 0; line < roster.owned(); line++) {
            int count = roster.counts()[line];
            cells += count;
            squares += (double) count * count;
            logs += StrictMath.log1p(count);
            plural += count > 1 ? 1 : 0;
        }
        return new Census(roster.owned(), cells, squares, logs, plural);
    }

    /** Returns the length of the line that a cell lies in, on average over the cells. */
    public double usualCount() {
        return squares / cells;
    }

    @Override
    public Census plus(Census other) {
        return new Census(
                lines + other.lines,
                cells + other.cells,
                squares + other.squares,
                logs + other.logs,
                plural + other.plural);
    }
}
