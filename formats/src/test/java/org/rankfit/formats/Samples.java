package org.rankfit.formats;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes files for tests, and shows what was read from them in one line. */
final class Samples {
    static final ReadOptions DEFAULTS = ReadOptions.defaults();

    private Samples() {}

    static <T> T withFile(String name, byte[] content, Function<Path, T> use) {
        try {
            Path file = Files.createTempFile("rankfit", name);
            try {
                return use.apply(Files.write(file, content));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static <T> T withText(String text, Function<Path, T> use) {
        return withFile(".csv", text.getBytes(StandardCharsets.UTF_8), use);
    }

    static Measurements read(String text) {
        return read(text, DEFAULTS);
    }

    static Measurements read(String text, ReadOptions options) {
        return withText(text, file -> Readers.measurements(file, options));
    }

    /** Returns the bytes of what {@code write} puts into a file with this extension. */
    static byte[] written(String extension, Consumer<Path> write) {
        return withFile(extension, new byte[0], file -> {
            write.accept(file);
            try {
                return Files.readAllBytes(file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    static byte[] zip(Map<String, byte[]> parts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue());
            }
        }
        return bytes.toByteArray();
    }

    /** Returns text such as "1 2 / 3 ?". */
    static String grid(Measurements data) {
        String[][] grid = new String[data.rows()][data.cols()];
        Arrays.stream(grid).forEach(row -> Arrays.fill(row, "?"));
        for (int i = 0; i < data.count(); i++) {
            grid[data.rowIndex()[i]][data.colIndex()[i]] = CsvRows.format(data.values()[i]);
        }
        return Arrays.stream(grid).map(row -> String.join(" ", row)).collect(Collectors.joining(" / "));
    }

    static String show(Measurements data) {
        return data.rowLabels() + " " + data.colLabels() + " " + grid(data);
    }
}
