package org.rankfit.formats;

import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;

/** The formats that can be read. A file is known by its first bytes, not by its name. */
enum Format {
    NPY,
    NPZ,
    MATRIX_MARKET,
    MATLAB,
    WORKBOOK,
    PARQUET,
    TEXT;

    private static final Pattern MATRIX_MARKET_BANNER = Pattern.compile("(?i)(\u00ef\u00bb\u00bf)?\\s*%%?MatrixMarket");
    /** A ZIP file gives the name of its first entry after 30 bytes. */
    private static final Pattern NPZ_START = Pattern.compile("(?s)PK\u0003\u0004.{26}.*\\.npy");
    /** After 124 bytes of text come a version and two letters that show the byte order. */
    private static final Pattern MATLAB_5 = Pattern.compile("(?s).{124}(\0\u0001IM|\u0001\0MI)");

    /** Binary data follow the four letters, unlike in a table whose first column is named PAR1 or PARENT. */
    private static final Pattern PARQUET_START = Pattern.compile("(?s)PAR[1E].*[\\x00-\\x08\\x15]");

    private static final Map<String, String> REFUSED = Map.of(
            "MATLAB 7.3", "it is a MATLAB 7.3 file, which is HDF5; save it again with save(..., '-v7')",
            "\u0089HDF", "it is an HDF5 file; save the matrix as .npy or CSV",
            "\u00d0\u00cf\u0011\u00e0",
                    "it is an old or encrypted Excel file; save it as .xlsx without a password, or as CSV");

    static Format of(Source source) throws IOException {
        String start = source.start();
        REFUSED.forEach((signature, advice) -> {
            if (start.startsWith(signature)) {
                throw source.error(advice);
            }
        });
        if (source.isFolder() || PARQUET_START.matcher(start).lookingAt()) {
            return PARQUET;
        }
        if (start.startsWith("\u0093NUMPY")) {
            return NPY;
        }
        if (start.startsWith("PK\u0003\u0004")) {
            return NPZ_START.matcher(start).lookingAt() ? NPZ : WORKBOOK;
        }
        if (MATLAB_5.matcher(start).lookingAt()) {
            return MATLAB;
        }
        if (source.hasExtension(".mat") && start.indexOf(0) >= 0) {
            throw source.error("it is a MATLAB level 4 file, or damaged; save it again with save(..., '-v7')");
        }
        return MATRIX_MARKET_BANNER.matcher(start).lookingAt() ? MATRIX_MARKET : TEXT;
    }
}
