package org.rankfit.spark;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.rankfit.Fit;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.store.ModelFile;
import org.rankfit.io.WholeFile;

/** A saved model's folders of Parquet: users, items, outliers, and a summary that holds the mean's ordinary model file. */
final class ModelFiles {
    private static final StructType SUMMARY = new StructType()
            .add("mean", DataTypes.BinaryType)
            .add("users", DataTypes.LongType)
            .add("items", DataTypes.LongType)
            .add("measurements", DataTypes.LongType)
            .add("outliers", DataTypes.LongType);

    @FunctionalInterface
    private interface Reader<T> {
        T read(Path file) throws IOException;
    }

    private ModelFiles() {}

    static void write(Factors factors, SparkSession spark, String folder) {
        Factors.Sizes sizes = factors.sizes();
        factors.users().write().parquet(Folders.child(folder, "users"));
        factors.items().write().parquet(Folders.child(folder, "items"));
        factors.outliers().write().parquet(Folders.child(folder, "outliers"));
        // The summary comes last, so a model that was cut short does not load.
        Row summary = RowFactory.create(
                bytes(factors.mean()), sizes.users(), sizes.items(), sizes.measurements(), sizes.outliers());
        spark.createDataFrame(List.of(summary), SUMMARY).write().parquet(Folders.child(folder, "summary"));
    }

    static Factors read(SparkSession spark, String folder) {
        Row summary = spark.read()
                .schema(SUMMARY)
                .parquet(Folders.child(folder, "summary"))
                .head();
        return new Factors(
                throughFile(out -> out.write(summary.<byte[]>getAs(0)), ModelFile::read),
                new Factors.Sizes(summary.getLong(1), summary.getLong(2), summary.getLong(3), summary.getLong(4)),
                spark.read().parquet(Folders.child(folder, "users")),
                spark.read().parquet(Folders.child(folder, "items")),
                spark.read().parquet(Folders.child(folder, "outliers")));
    }

    /** The library opens a fit only from its file, which also checks it. */
    static Fit fit(Result result) {
        return throughFile(out -> ModelFile.write(result, out), Fit::load);
    }

    private static byte[] bytes(Result result) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            ModelFile.write(result, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    private static <T> T throughFile(WholeFile.IOConsumer<OutputStream> content, Reader<T> reader) {
        try {
            Path file = Files.createTempFile("rankfit", ".npz");
            try {
                WholeFile.write(file, content);
                return reader.read(file);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
