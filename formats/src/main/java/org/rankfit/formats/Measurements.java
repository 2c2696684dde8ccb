package org.rankfit.formats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankfit.Problem;

/** The measured cells of a matrix, with the ids of its rows and columns. The arrays are shared, not copied. */
public final class Measurements {
    private final Entries entries;
    private final List<String> rowLabels;
    private final List<String> colLabels;
    /** By the ids of the columns that are categories. */
    private final Map<String, List<String>> levels;
    /** Null for triplets, whose ids have no places of their own. */
    private final @Nullable Frame frame;

    private final String form;
    private final List<String> warnings;

    Measurements(
            Entries entries,
            List<String> rowLabels,
            List<String> colLabels,
            Map<String, List<String>> levels,
            @Nullable Frame frame,
            String form,
            List<String> warnings) {
        this.entries = entries;
        this.rowLabels = rowLabels;
        this.colLabels = colLabels;
        this.levels = levels;
        this.frame = frame;
        this.form = form;
        this.warnings = warnings;
    }

    /** Returns the cells of a format without labels, whose ids count from {@code firstId}. */
    static Measurements numbered(Source source, Entries entries, int rows, int cols, int firstId, String form) {
        return new Measurements(
                entries,
                Labels.counting(firstId, rows),
                Labels.counting(firstId, cols),
                Map.of(),
                Frame.BARE,
                form + "; ids count from " + firstId,
                source.warnings());
    }

    /**
     * Returns the completion problem of these cells, with their ids as its labels. The columns of a
     * {@linkplain #isTextTable table} each get their own kind, and categories their levels.
     */
    public Problem problem() {
        Problem problem = Problem.completion(rows(), cols(), rowIndex(), colIndex(), values())
                .withLabels(rowLabels, colLabels);
        for (int col = 0; col < cols(); col++) {
            if (!levels(col).isEmpty()) {
                problem = problem.withCategory(col, levels(col));
            }
        }
        return isTextTable() ? problem.asTable() : problem;
    }

    /** Returns the number of rows. */
    public int rows() {
        return rowLabels.size();
    }

    /** Returns the number of columns. */
    public int cols() {
        return colLabels.size();
    }

    /** Returns the number of measurements. */
    public int count() {
        return entries.values.length;
    }

    /** Returns each measurement's row, from 0. */
    public int[] rowIndex() {
        return entries.rowIndex;
    }

    /** Returns each measurement's column, from 0. */
    public int[] colIndex() {
        return entries.colIndex;
    }

    /** Returns each measurement's value, which is finite. */
    public double[] values() {
        return entries.values;
    }

    /** Returns a distinct id for each row. */
    public List<String> rowLabels() {
        return rowLabels;
    }

    /** Returns a distinct id for each column. */
    public List<String> colLabels() {
        return colLabels;
    }

    /** Returns the levels of a category, whose values are indices into this list. A column of numbers has none. */
    public List<String> levels(int col) {
        return levels.isEmpty() ? List.of() : levels.getOrDefault(colLabels.get(col), List.of());
    }

    /**
     * One of a table's columns, as the file has it.
     *
     * @param col its place among the measured columns, or −1 for a column of labels
     */
    public record Field(String name, int col) {}

    /** Returns the file's columns in order, labels included. Without a header, a column of labels has no name. */
    public List<Field> fields() {
        Frame around = frame == null ? Frame.BARE : frame;
        List<Field> fields = new ArrayList<>();
        int col = 0;
        for (int field = 0; field < cols() + around.textColumns().size(); field++) {
            fields.add(
                    around.textColumns().containsKey(field)
                            ? new Field(
                                    around.header().isEmpty()
                                            ? ""
                                            : around.header().get(field),
                                    -1)
                            : new Field(colLabels.get(col), col++));
        }
        return fields;
    }

    /** Returns the measured column that was {@linkplain ReadOptions#withRole given a role} by this name, or else −1. */
    public int colNamed(String name) {
        return isTextTable() ? fields().get(Frame.field(frame().header(), name)).col() : colLabels.indexOf(name);
    }

    /** Returns a sentence on how the file was read. */
    public String description() {
        return "Read as " + form + ".";
    }

    /** Returns sentences on what the user should check, such as repeated cells. */
    public List<String> warnings() {
        return warnings;
    }

    /**
     * Returns triplets with one list of ids for both rows and columns, as a symmetric matrix needs. Other inputs give
     * each cell its place, and are returned as they are.
     */
    public Measurements withSharedIds() {
        if (frame != null || rowLabels.equals(colLabels)) {
            return this;
        }
        Ids ids = new Ids();
        int[] rowIds = rowLabels.stream().mapToInt(ids::indexOf).toArray();
        int[] colIds = colLabels.stream().mapToInt(ids::indexOf).toArray();
        int[] places = ids.sort(doubt -> {});
        Entries shared = new Entries(
                Arrays.stream(rowIndex()).map(row -> places[rowIds[row]]).toArray(),
                Arrays.stream(colIndex()).map(col -> places[colIds[col]]).toArray(),
                values());
        return new Measurements(shared, ids.labels(), ids.labels(), levels, null, form, warnings);
    }

    /** Returns triplets with these columns first, measured or not. Other inputs keep their shape. */
    public Measurements withColumns(List<String> labels) {
        if (frame != null) {
            return this;
        }
        Ids ids = new Ids();
        labels.forEach(ids::indexOf);
        int[] places = colLabels.stream().mapToInt(ids::indexOf).toArray();
        Entries moved = new Entries(
                rowIndex(), Arrays.stream(colIndex()).map(col -> places[col]).toArray(), values());
        return new Measurements(moved, rowLabels, ids.labels(), levels, null, form, warnings);
    }

    /** Returns whether the columns have no names of their own, and are only counted. */
    public boolean hasUnnamedColumns() {
        return frame != null && frame.header().isEmpty();
    }

    /** Returns each row's values, with NaN for a gap and the mean for a repeated cell. Ask for them in order, once. */
    public IntFunction<double[]> rowsWithGaps() {
        double[] gaps = new double[cols()];
        Arrays.fill(gaps, Double.NaN);
        return new FilledRows(this, row -> gaps);
    }

    /** Returns these data with gaps at some positions of the entries, and with further warnings. */
    Measurements without(BitSet positions, List<String> further) {
        List<String> all = Stream.concat(warnings.stream(), further.stream()).toList();
        return new Measurements(entries.without(positions), rowLabels, colLabels, levels, frame, form, all);
    }

    String form() {
        return form;
    }

    /** Returns whether this is a table of text, a sheet or Parquet, whose columns may each be a thing of its own. */
    @SuppressWarnings("ReferenceEquality") // A table without header or labels has an equal frame of its own.
    public boolean isTextTable() {
        return frame != null && frame != Frame.BARE;
    }

    boolean isTriplets() {
        return frame == null;
    }

    /** Names a cell for a message. */
    public String place(int row, int col) {
        return "row " + Source.quote(rowLabels.get(row)) + ", column " + Source.quote(colLabels.get(col));
    }

    Entries entries() {
        return entries;
    }

    Frame frame() {
        return frame == null ? Frame.of(rowLabels, colLabels) : frame;
    }
}
