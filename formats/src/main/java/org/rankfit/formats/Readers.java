package org.rankfit.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.rankfit.spi.Kernels;

/** Reads users' files. The path {@code -} is standard input. Every fault is an {@link InputException}. */
public final class Readers {
    private Readers() {}

    /** Reads a matrix with gaps, from a table or from triplets. It has at least one measurement. */
    public static Measurements measurements(Path file, ReadOptions options) {
        return requireSome(file, matrix(file, options));
    }

    /** Reads held-out measurements, which as text are always triplets. */
    public static Measurements heldOut(Path file, ReadOptions options) {
        Measurements read = measurements(file, options, (sheet, heading) -> Layout.TRIPLETS);
        return requireSome(file, MissingCodes.remove(new Source(file), read, options));
    }

    private static Measurements requireSome(Path file, Measurements read) {
        if (read.count() == 0) {
            throw new Source(file)
                    .error("it holds no measurements: in its " + read.rows() + " x " + read.cols()
                            + " matrix, every cell is a gap. It was read as " + read.form());
        }
        return read;
    }

    /** Reads a matrix in which every cell may be a gap. */
    public static Measurements matrix(Path file, ReadOptions options) {
        Measurements read = measurements(file, options, Layout::of);
        if (!read.isTriplets()) {
            // Only text and sheets heed these options. A sparse array is triplets of a kind, so it may pass.
            boolean asksTriplets =
                    options.layout == Layout.TRIPLETS && read.count() == (long) read.rows() * read.cols();
            boolean asksLabels = options.labelColumns != null && options.labelColumns > 0;
            if (asksTriplets || (asksLabels && read.frame().textColumns().isEmpty())) {
                throw new Source(file)
                        .error("every number in this format is a cell's value; for "
                                + (asksTriplets ? "--layout triplets" : "columns of labels") + ", save it as CSV");
            }
        }
        if (!read.isTextTable()) {
            options.roles.forEach((column, role) -> checkRole(new Source(file), read, column, role));
        }
        return MissingCodes.remove(new Source(file), read, options);
    }

    /** Triplets and arrays hold only numbers. */
    private static void checkRole(Source source, Measurements read, String column, ColumnRole role) {
        if (!read.colLabels().contains(column)) {
            throw source.error("--column names " + Source.quote(column) + ", which is not one of its columns "
                    + Variables.list(read.colLabels().stream()));
        }
        if (role == ColumnRole.LABEL || role == ColumnRole.CATEGORY) {
            throw source.error("column " + Source.quote(column) + " can be a label or a category only in a table of"
                    + " text, a workbook or Parquet, but this was read as " + read.form());
        }
    }

    /** Reads one weight for each of some measurements, in their order. The file is a table, triplets or one column. */
    public static double[] weights(Path file, ReadOptions options, Measurements data) {
        Measurements weights =
                measurements(file, options.ofNumbersOnly(), (sheet, heading) -> Weights.layout(sheet, heading, data));
        return new Weights(new Source(file), weights, data).matched();
    }

    private static Measurements measurements(
            Path file, ReadOptions options, BiFunction<Sheet, Heading, Layout> layout) {
        return Source.read(file, source -> switch (Format.of(source)) {
            case NPY -> DenseArray.ofNpy(source).measurements();
            case NPZ -> NpzArchive.read(source, options);
            case MATRIX_MARKET -> MatrixMarket.read(source);
            case MATLAB -> MatlabFile.read(source, options);
            case WORKBOOK -> Workbook.read(source, options, sheet -> measurements(sheet, layout));
            case PARQUET -> ParquetRows.read(source, options, sheet -> measurements(sheet, layout));
            case TEXT -> measurements(Sheet.ofText(source, options), layout);
        });
    }

    private static Measurements measurements(Sheet sheet, BiFunction<Sheet, Heading, Layout> layout)
            throws IOException {
        Heading heading = Heading.find(sheet);
        return switch (layout.apply(sheet, heading)) {
            case TABLE -> TableReader.read(sheet, heading);
            case TRIPLETS -> TripletReader.read(sheet, heading);
        };
    }

    /** Reads the cells to predict: a row id and a column id on each line. Further columns are ignored. */
    public static Cells cells(Path file, ReadOptions options) {
        return Source.read(file, source -> switch (Format.of(source)) {
            case TEXT -> new Cells(Sheet.ofText(source, options));
            case WORKBOOK -> Workbook.read(source, options, Cells::new);
            case PARQUET -> ParquetRows.read(source, options, Cells::new);
            default ->
                throw source.error(
                        "the cells must be text, .xlsx or Parquet, with a row id and a column id on each line");
        });
    }

    /** Reads the measurements of a sensing problem: one column or one row of numbers, without gaps. */
    public static double[] vector(Path file, ReadOptions options) {
        boolean commasAreDecimal = options.delimiter == null && Objects.equals(options.decimalMark, ',');
        ReadOptions table = (commasAreDecimal ? options.withDelimiter(";") : options).withLayout("table");
        Measurements read = measurements(file, table.ofNumbersOnly());
        Source source = new Source(file);
        if (read.rows() > 1 && read.cols() > 1) {
            throw source.error("it has " + read.rows() + " rows and " + read.cols() + " columns, but the measurements"
                    + " must be one column of numbers"
                    + (read.cols() == 2 ? "; for numbers like 1,5 give --decimal comma" : ""));
        }
        if (read.count() < read.rows() * read.cols()) {
            int[] places = read.cols() == 1 ? read.rowIndex() : read.colIndex();
            int gap = IntStream.range(0, places.length)
                    .filter(i -> places[i] != i)
                    .findFirst()
                    .orElse(places.length);
            throw source.error(
                    "measurement " + (gap + 1) + " (counting from 1) is a gap; remove it, and its sensing matrix");
        }
        return read.values();
    }

    /** Reads the weights of a sensing problem's measurements, which are so many. */
    public static double[] weightVector(Path file, ReadOptions options, int count) {
        double[] weights = vector(file, options);
        return Weights.checked(new Source(file), weights, count);
    }

    /** Reads a table without gaps, such as the vectors of rank-one sensing. */
    public static double[][] dense(Path file, ReadOptions options) {
        Measurements read = measurements(file, options.withLayout("table").ofNumbersOnly());
        double[][] table = new double[read.rows()][read.cols()];
        Arrays.stream(table).forEach(row -> Arrays.fill(row, Double.NaN));
        for (int i = 0; i < read.count(); i++) {
            table[read.rowIndex()[i]][read.colIndex()[i]] = read.values()[i];
        }
        for (int row = 0; row < read.rows(); row++) {
            for (int col = 0; col < read.cols(); col++) {
                if (Double.isNaN(table[row][col])) {
                    throw new Source(file).error(read.place(row, col) + " is a gap, but this table may have none");
                }
            }
        }
        return table;
    }

    /** Reads an m × n₁ × n₂ array of sensing matrices into a backend's storage. */
    public static SensingMatrices operator(Path file, Kernels kernels) {
        return Source.read(file, source -> switch (Format.of(source)) {
            case NPY -> SensingMatrices.read(DenseArray.ofNpy(source), kernels);
            case NPZ -> NpzArchive.operator(source, kernels);
            case MATLAB -> MatlabFile.operator(source, kernels);
            default ->
                throw source.error(
                        "sensing matrices must be a .npy, .npz or .mat array of shape [measurements, rows, columns]");
        });
    }
}
