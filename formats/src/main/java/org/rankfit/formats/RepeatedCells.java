package org.rankfit.formats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Warns of cells that are measured more than once, with the lines where that happens. */
final class RepeatedCells {
    private static final int EXAMPLES = 3;

    // Entries mostly follow each other line by line, so only the start of each such run is kept.
    private int[] runEntries = new int[1];
    private long[] runLines = new long[1];
    private int runs;
    private long nextLine = -1;

    /** Notes the line of the next entry. */
    void entryAt(int entry, long line) {
        if (line != nextLine) {
            if (runs == runEntries.length) {
                runEntries = Arrays.copyOf(runEntries, 2 * runs);
                runLines = Arrays.copyOf(runLines, 2 * runs);
            }
            runEntries[runs] = entry;
            runLines[runs++] = line;
        }
        nextLine = line + 1;
    }

    void warn(Source source, Entries entries, List<String> rowLabels, List<String> colLabels) {
        int[] lastInColumn = new int[colLabels.size()];
        Arrays.fill(lastInColumn, -1);
        int[] lastRowInColumn = lastInColumn.clone();
        List<String> examples = new ArrayList<>();
        int repeats = 0;
        for (int entry : entries.orderByRow(rowLabels.size())) {
            int row = entries.rowIndex[entry];
            int col = entries.colIndex[entry];
            if (lastRowInColumn[col] == row && ++repeats <= EXAMPLES) {
                String lines = runs == 0 ? "" : " on lines " + line(lastInColumn[col]) + " and " + line(entry);
                examples.add("row " + Source.quote(rowLabels.get(row)) + ", column " + Source.quote(colLabels.get(col))
                        + lines);
            }
            lastInColumn[col] = entry;
            lastRowInColumn[col] = row;
        }
        if (repeats > 0) {
            source.warn((repeats == 1 ? "1 measurement repeats" : repeats + " measurements repeat") + " a cell ("
                    + String.join("; ", examples) + (repeats > EXAMPLES ? "; and others" : "")
                    + "). Each counts as a measurement of its own; they are not added up");
        }
    }

    private long line(int entry) {
        int found = Arrays.binarySearch(runEntries, 0, runs, entry);
        int run = found >= 0 ? found : -found - 2;
        return runLines[run] + entry - runEntries[run];
    }
}
