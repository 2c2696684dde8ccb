package org.rankfit.spark.command;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/**
 * A file or folder of CSV or Parquet, as a frame of {@code row}, {@code col} and {@code value}. Ids in CSV are text.
 *
 * @param description how it was read
 */
record Triplets(Dataset<Row> frame, String description) {
    private static final List<Pattern> ROLES = Stream.of(
                    "(row|user|customer)[ _.]?(id|idx|index)?",
                    "(col|column|item|movie|product|book)[ _.]?(id|idx|index)?",
                    "val|value|rating|stars|score|count")
            .map(names -> Pattern.compile(names, Pattern.CASE_INSENSITIVE))
            .toList();

    /** What pandas calls an index that has no name, as Spark reads it. */
    private static final Pattern INDEX = Pattern.compile("_c0|__index_level_0__");

    private static final List<String> DELIMITERS = List.of("\t", ";", "::", "|", ",", " ");
    private static final List<String> GAPS = List.of("", "na", "n/a", "nan", "null", "none", "?");

    /** Takes the names or numbers of the columns, if the user gave any. Clicks need no values. */
    static Triplets read(SparkSession spark, String path, List<String> columns, boolean clicks) throws IOException {
        boolean isParquet = firstFile(spark, path).endsWith(".parquet");
        if (isParquet) {
            Dataset<Row> table = spark.read().parquet(path);
            return select(table, path, "Parquet", true, columns, clicks);
        }
        List<String> first = spark.read().textFile(path).takeAsList(1);
        String delimiter = DELIMITERS.stream()
                .filter(each -> !first.isEmpty() && first.get(0).contains(each))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(path
                        + (first.isEmpty() ? " is empty" : ": line 1 must hold a row id, a column id and a value")));
        DataFrameReader csv = spark.read()
                .option("sep", delimiter)
                .option("escape", "\"")
                .option("mode", "FAILFAST")
                .option("ignoreLeadingWhiteSpace", true)
                .option("ignoreTrailingWhiteSpace", true);
        List<String> fields = Stream.of(first.get(0).split(Pattern.quote(delimiter), -1))
                .map(field -> field.replaceAll("[\"\\uFEFF]", "").strip())
                .toList();
        boolean hasHeader = byName(fields, 2).isPresent()
                || columns.stream().anyMatch(name -> !NumberUtils.isDigits(name))
                || isText(fields, columns.size() == 3 ? Integer.parseInt(columns.get(2)) - 1 : 2);
        return select(csv.option("header", hasHeader).csv(path), path, "CSV", hasHeader, columns, clicks);
    }

    private static boolean isText(List<String> fields, int field) {
        return field >= 0
                && field < fields.size()
                && !fields.get(field).matches("[-+]?[.0-9]+([eE][-+]?[0-9]+)?")
                && !GAPS.contains(fields.get(field).toLowerCase(Locale.ROOT));
    }

    /** Spark passes over the files whose names begin with a dot or an underscore. */
    private static String firstFile(SparkSession spark, String name) throws IOException {
        Path path = new Path(name);
        FileSystem files = path.getFileSystem(spark.sparkContext().hadoopConfiguration());
        if (!files.exists(path)) {
            throw new IllegalArgumentException(name + " does not exist");
        }
        for (RemoteIterator<LocatedFileStatus> each = files.listFiles(path, true); each.hasNext(); ) {
            String file = each.next().getPath().getName();
            if (!file.startsWith(".") && !file.startsWith("_")) {
                return name.endsWith(".parquet") ? name : file;
            }
        }
        throw new IllegalArgumentException(name + " holds no file whose name Spark would read");
    }

    private static Triplets select(
            Dataset<Row> table, String path, String format, boolean hasNames, List<String> columns, boolean clicks) {
        List<String> names = List.of(table.columns());
        int[] fields = columns.isEmpty()
                ? byName(names, 3)
                        .or(() -> clicks ? byName(names, 2) : Optional.empty())
                        .orElseGet(() -> IntStream.range(0, names.size())
                                .filter(field -> !hasNames
                                        || !INDEX.matcher(names.get(field)).matches())
                                .limit(3)
                                .toArray())
                : columns.stream()
                        .mapToInt(name -> field(path, names, name))
                        .distinct()
                        .toArray();
        if (fields.length > 3 || fields.length < (clicks ? 2 : 3)) {
            throw new IllegalArgumentException(path + " needs a row id, a column id and a value, but "
                    + (columns.isEmpty() ? "its columns are " + names : "--columns names " + columns)
                    + (fields.length == 2 ? ". For pairs of ids alone, give --implicit" : ""));
        }
        Dataset<Row> numbered = table.toDF(
                IntStream.range(0, names.size()).mapToObj(field -> "c" + field).toArray(String[]::new));
        Column value = fields.length == 2
                ? lit(1.0)
                : table.schema().fields()[fields[2]].dataType().equals(DataTypes.StringType)
                        ? parsed(col("c" + fields[2]), path)
                        : col("c" + fields[2]);
        List<String> used = IntStream.of(fields)
                .mapToObj(field -> hasNames ? names.get(field) : Integer.toString(field + 1))
                .toList();
        return new Triplets(
                numbered.select(
                        col("c" + fields[0]).as("row"), col("c" + fields[1]).as("col"), value.as("value")),
                "Read " + path + " as " + format + " triplets, from the columns " + String.join(", ", used) + ".");
    }

    private static Optional<int[]> byName(List<String> names, int count) {
        int[] fields = ROLES.stream()
                .limit(count)
                .flatMapToInt(role -> IntStream.range(0, names.size())
                        .filter(field -> role.matcher(names.get(field)).matches())
                        .limit(1))
                .toArray();
        return fields.length == count ? Optional.of(fields) : Optional.empty();
    }

    private static int field(String path, List<String> names, String name) {
        int field = names.contains(name) ? names.indexOf(name) : NumberUtils.toInt(name) - 1;
        if (field < 0 || field >= names.size()) {
            throw new IllegalArgumentException(path + " has no column '" + name + "'; it has " + names);
        }
        return field;
    }

    private static Column parsed(Column text, String path) {
        Column refusal =
                functions.raise_error(functions.concat(lit(path + ": the value '"), text, lit("' is no number")));
        return functions.when(
                functions.not(functions.lower(text).isInCollection(GAPS)),
                functions.coalesce(text.try_cast(DataTypes.DoubleType), refusal));
    }
}
