package org.rankfit.formats;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table that is stored as a folder of parts, as Spark, DuckDB and Arrow write one. */
final class ParquetFolder {
    /** Markers and checksums, such as _SUCCESS and .part-0.crc. A partition's key may start with an underscore. */
    private static final Pattern HIDDEN = Pattern.compile("\\..*|_[^=]*");

    /** These keep files that are no longer part of the table, and only their logs tell which. */
    private static final List<String> TABLE_LOGS = List.of("_delta_log", ".hoodie");

    /** What plain and encrypted files start with. A part that is shorter still is found to be cut short. */
    private static final String SIGNATURE = "PAR";

    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final Pattern NO_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final String NULL_KEY = "__HIVE_DEFAULT_PARTITION__";

    private ParquetFolder() {}

    /** Returns the files in a folder and below it, with part-2 before part-10. */
    static List<Path> parts(Path folder) throws IOException {
        List<Path> entries;
        try (Stream<Path> listed = Files.list(folder)) {
            entries = listed.sorted(
                            Comparator.comparing(ParquetFolder::sortKey).thenComparing(Comparator.naturalOrder()))
                    .toList();
        }
        List<Path> parts = new ArrayList<>();
        for (Path entry : entries) {
            if (TABLE_LOGS.contains(name(entry))) {
                throw new IOException("it holds " + name(entry)
                        + ", so some of its parts may be out of date; export the" + " table as plain Parquet");
            }
            if (!HIDDEN.matcher(name(entry)).matches()) {
                parts.addAll(Files.isDirectory(entry) ? parts(entry) : List.of(checked(entry)));
            }
        }
        return parts;
    }

    /** A stray file is refused at once, which also ends the walk of a folder that was named by mistake. */
    private static Path checked(Path file) throws IOException {
        if (Files.isRegularFile(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                if (SIGNATURE.startsWith(new String(in.readNBytes(SIGNATURE.length()), StandardCharsets.ISO_8859_1))) {
                    return file;
                }
            }
        }
        throw new IOException("this is a folder, and " + Source.quote(name(file)) + " in it is not a Parquet file; name"
                + " a file, or a folder that holds only the parts of a Parquet table");
    }

    /** Returns the columns that a part's path within the folder gives, as in year=2024/part-0.parquet. */
    static Map<String, String> keys(Path relative) {
        Map<String, String> keys = new LinkedHashMap<>();
        for (int level = 0; level < relative.getNameCount() - 1; level++) {
            String[] pair = relative.getName(level).toString().split("=", 2);
            if (pair.length == 2) {
                keys.put(unescape(pair[0]), pair[1].equals(NULL_KEY) ? "" : unescape(pair[1]));
            }
        }
        return keys;
    }

    /** Unlike in a URL's query, a plus stands for itself. */
    private static String unescape(String text) {
        return URLDecoder.decode(NO_ESCAPE.matcher(text).replaceAll("%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    /** Puts each number's length before it. */
    private static String sortKey(Path entry) {
        return DIGITS.matcher(name(entry)).replaceAll(digits -> {
            String number = new BigInteger(digits.group()).toString();
            return "0" + (char) ('a' + number.length()) + number;
        });
    }

    private static String name(Path entry) {
        return String.valueOf(entry.getFileName());
    }
}
