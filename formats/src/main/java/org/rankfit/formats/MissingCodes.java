package org.rankfit.formats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the numbers that stand for gaps: those that the user names, and a customary code that repeats far outside the
 * rest of a table's column, or of the whole matrix. Any other wild value is left for the fit to flag.
 */
final class MissingCodes {
    /** Far is this many times the range of the rest, beyond its end. A long tail thins out, but leaves no such void. */
    private static final double FAR = 3;
    /** Fewer values do not show a range. */
    private static final int TELLING_COUNT = 5;

    /** Runs of nines and their like, and a few that instruments use. Floats, as some files store them so. */
    private static final float[] CUSTOMARY = customary();

    private final Measurements data;
    private final int[] colIndex;
    private final double[] values;
    /** The rest of each of a table's columns, and last, that of the whole matrix. */
    private final Rest[] rests;

    private MissingCodes(Measurements data) {
        this.data = data;
        colIndex = data.colIndex();
        values = data.values();
        // The columns of triplets and of thin sparse arrays are too short to have ranges of their own.
        boolean byColumn = !data.isTriplets() && values.length >= (long) TELLING_COUNT * data.cols();
        rests = new Rest[(byColumn ? data.cols() : 0) + 1];
        Arrays.setAll(rests, group -> new Rest());
    }

    private static float[] customary() {
        Stream<String> runs = IntStream.rangeClosed(2, 7)
                .boxed()
                .flatMap(n -> Stream.of("9".repeat(n), "9".repeat(n) + ".9", "9".repeat(n) + ".99", "8".repeat(n + 1)))
                .flatMap(code -> Stream.of(code, "-" + code));
        List<Float> codes = Stream.concat(runs, Stream.of("-9", "-200", "-777", "-999.25", "-32767", "-32768", "65535"))
                .map(Float::valueOf)
                .sorted()
                .toList();
        float[] sorted = new float[codes.size()];
        IntStream.range(0, sorted.length).forEach(i -> sorted[i] = codes.get(i));
        return sorted;
    }

    /** Returns the numbers that the user has said are gaps. */
    static Set<Double> named(ReadOptions options) {
        return options.missing.stream()
                .map(text -> Numbers.withMark('.').parse(text.replace(',', '.')))
                .filter(Double::isFinite)
                .collect(Collectors.toSet());
    }

    /** Returns the data without the cells that hold a code. */
    static Measurements remove(Source source, Measurements data, ReadOptions options) {
        double[] values = data.values();
        BitSet gaps = new BitSet();
        for (double code : named(options)) {
            for (int i = 0; i < values.length; i++) {
                if ((values[i] == code || values[i] == (float) code) && !isLevel(data, i)) {
                    gaps.set(i);
                }
            }
        }
        if (!options.codesKept
                && Arrays.stream(values)
                                .filter(value -> codeOf(value) >= 0)
                                .limit(2)
                                .count()
                        == 2) {
            new MissingCodes(data).find(source, gaps);
        }
        return gaps.isEmpty() ? data : data.without(gaps, source.warnings());
    }

    private static boolean isLevel(Measurements data, int cell) {
        return !data.levels(data.colIndex()[cell]).isEmpty();
    }

    /** Returns a value's place among the customary codes, which is negative if it is none. */
    private static int codeOf(double value) {
        return Math.abs(value) < 9 ? -1 : Arrays.binarySearch(CUSTOMARY, (float) value);
    }

    private void find(Source source, BitSet gaps) {
        Rest whole = rests[rests.length - 1];
        Map<Integer, List<Integer>> cellsOfCode = new TreeMap<>();
        for (int i = gaps.nextClearBit(0); i < values.length; i = gaps.nextClearBit(i + 1)) {
            int code = codeOf(values[i]);
            if (code >= 0 && !isLevel(data, i)) {
                cellsOfCode.computeIfAbsent(code, none -> new ArrayList<>()).add(i);
            } else if (code < 0) {
                whole.add(values[i]);
                if (rests.length > 1) {
                    restOf(i).add(values[i]);
                }
            }
        }
        for (List<Integer> cells : cellsOfCode.values()) {
            double code = values[cells.get(0)];
            Map<Rest, Long> counts = cells.stream().collect(Collectors.groupingBy(this::restOf, Collectors.counting()));
            boolean farFromAll = cells.size() > 1 && whole.isFar(code);
            if (farFromAll
                    || counts.entrySet().stream()
                            .anyMatch(in -> in.getValue() > 1 && in.getKey().isFar(code))) {
                // A code in one column may be a measurement in another, such as an age of 99.
                List<Integer> coded = cells.stream()
                        .filter(i -> farFromAll || restOf(i).excludes(code))
                        .toList();
                coded.forEach(gaps::set);
                source.warn(CsvRows.format(code) + " stands far outside the other values " + coded.size()
                        + " times, and was read as a gap; if it is a measurement, give --keep-codes");
            }
        }
    }

    private Rest restOf(int cell) {
        return rests[rests.length > 1 ? colIndex[cell] : 0];
    }

    /** The values that are no customary codes. */
    private static final class Rest {
        private double min = Double.POSITIVE_INFINITY;
        private double max = Double.NEGATIVE_INFINITY;
        private int count;

        void add(double value) {
            min = Math.min(min, value);
            max = Math.max(max, value);
            count++;
        }

        /** A negative code is also far from values that are never negative, whatever their range. */
        boolean isFar(double code) {
            return count >= TELLING_COUNT
                    && max > min
                    && (Math.max(min - code, code - max) > FAR * (max - min) || (code <= -99 && min >= 0));
        }

        /** Whether a value that is a code in another column is one here too. */
        boolean excludes(double code) {
            return code < 0 ? code < min : count == 0 || code - max > max - min;
        }
    }
}
