package org.rankfit.formats;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What the user says about a file. Whatever is unset, or set to null, is worked out from the file. Immutable. */
public final class ReadOptions {
    private static final Map<String, String> DELIMITER_NAMES =
            Map.of("comma", ",", "semicolon", ";", "tab", "\t", "\\t", "\t", "space", " ");

    @Nullable
    Layout layout;

    @Nullable
    Integer labelColumns;

    @Nullable
    Boolean header;

    @Nullable
    Delimiter delimiter;

    @Nullable
    Character decimalMark;

    @Nullable
    String variable;

    List<String> columns = List.of();
    List<String> missing = List.of();
    boolean codesKept;
    boolean categories;
    Map<String, ColumnRole> roles = Map.of();
    /** A model's columns by their ids, with no levels for a column of numbers. */
    Map<String, List<String>> knownLevels = Map.of();

    private List<String> knownIds = List.of();

    int skipLines;
    Charset encoding = StandardCharsets.UTF_8;

    private ReadOptions() {}

    /** Returns options that leave everything to the file. Text is UTF-8. */
    public static ReadOptions defaults() {
        return new ReadOptions();
    }

    /** Sets {@code --layout}: {@code table} or {@code triplets}. */
    public ReadOptions withLayout(@Nullable String name) {
        require(name == null || name.matches("table|triplets"), "--layout must be table or triplets", name);
        return with(copy -> copy.layout = name == null ? null : Layout.valueOf(name.toUpperCase(Locale.ROOT)));
    }

    /** Sets {@code --label-columns}: how many of a table's first columns are labels. {@code --row-labels} is 1. */
    public ReadOptions withLabelColumns(@Nullable Integer count) {
        require(count == null || count >= 0, "--label-columns must be 0 or more", count);
        return with(copy -> copy.labelColumns = count);
    }

    /** Sets {@code --header} or {@code --no-header}. */
    public ReadOptions withHeader(@Nullable Boolean present) {
        return with(copy -> copy.header = present);
    }

    /** Sets {@code --delimiter}: the text itself, or comma, semicolon, tab, space, or whitespace for any run of it. */
    public ReadOptions withDelimiter(@Nullable String text) {
        if (text == null || text.equals("whitespace")) {
            return with(copy -> copy.delimiter = text == null ? null : Delimiter.WHITESPACE);
        }
        require(text.matches("[^\"#\r\n]+"), "--delimiter must be some text without a quote, # or line end", text);
        return with(copy -> copy.delimiter = new Delimiter(DELIMITER_NAMES.getOrDefault(text, text), false));
    }

    /** Sets {@code --decimal}: {@code point} or {@code comma}. */
    public ReadOptions withDecimal(@Nullable String name) {
        require(name == null || name.matches("point|comma|[.,]"), "--decimal must be point or comma", name);
        return with(copy -> copy.decimalMark = name == null ? null : (Character) (name.matches("comma|,") ? ',' : '.'));
    }

    /** Sets {@code --columns}: the row, column and value of triplets, by name or by number from 1. */
    public ReadOptions withColumns(@Nullable List<String> names) {
        List<String> given = names == null ? List.of() : List.copyOf(names);
        require(given.size() != 1 && given.size() <= 3, "--columns must be ROW,COL,VALUE", String.join(",", given));
        return with(copy -> copy.columns = given);
    }

    /** Sets {@code --skip-lines}: how many lines to pass over at the start. */
    public ReadOptions withSkipLines(@Nullable Integer count) {
        require(count == null || count >= 0, "--skip-lines must be 0 or more", count);
        return with(copy -> copy.skipLines = count == null ? 0 : count);
    }

    /** Sets {@code --encoding}, such as {@code windows-1252}. */
    public ReadOptions withEncoding(@Nullable String name) {
        try {
            return with(copy -> copy.encoding = name == null ? StandardCharsets.UTF_8 : Charset.forName(name));
        } catch (IllegalArgumentException e) {
            throw new InputException("--encoding '" + name + "' is unknown; try UTF-8, UTF-16 or windows-1252.", e);
        }
    }

    /** Sets {@code --variable}: which array or sheet to read from a file that holds several. */
    public ReadOptions withVariable(@Nullable String name) {
        return with(copy -> copy.variable = name);
    }

    /** Sets {@code --missing}: further spellings of a gap, in any case, and numbers that stand for one. */
    public ReadOptions withMissing(@Nullable List<String> texts) {
        return with(copy -> copy.missing =
                texts == null ? List.of() : texts.stream().map(String::strip).toList());
    }

    /** Sets {@code --keep-codes}: whether a number such as −999 is a measurement even far outside the rest. */
    public ReadOptions withCodesKept(boolean kept) {
        return with(copy -> copy.codesKept = kept);
    }

    /** Sets whether a table's columns of text with a few levels are read as categories. Otherwise they are labels. */
    public ReadOptions withCategories(boolean found) {
        return with(copy -> copy.categories = found);
    }

    /** Gives one more column of a table its role. The column is a name in the header, or a number from 1. */
    public ReadOptions withRole(String column, ColumnRole role) {
        Map<String, ColumnRole> all = new LinkedHashMap<>(roles);
        all.put(column, role);
        return with(copy -> copy.roles = all);
    }

    /**
     * Sets the columns of a model, so that later data are read as its own were. The file need not have all of them. A
     * level that is not listed is a gap, with a warning.
     *
     * @param levels gives the levels of the column at each index, and none for a column of numbers
     */
    public ReadOptions withKnownColumns(List<String> ids, IntFunction<List<String>> levels) {
        Map<String, List<String>> all = new HashMap<>();
        for (int col = 0; col < ids.size(); col++) {
            all.put(ids.get(col), List.copyOf(levels.apply(col)));
        }
        return with(copy -> {
            copy.knownLevels = all;
            copy.knownIds = ids;
        });
    }

    /** Returns the levels of the model's column that a field is, by its name or else its place, or null if none. */
    @Nullable
    List<String> knownLevels(Heading heading, int field, int col) {
        if (heading.hasHeader()) {
            return knownLevels.get(heading.name(field));
        }
        return col < knownIds.size() ? knownLevels.get(knownIds.get(col)) : null;
    }

    /** Returns the options for weights and vectors, in which every value is a number and means itself. */
    ReadOptions ofNumbersOnly() {
        return with(copy -> {
            copy.codesKept = true;
            copy.categories = false;
            copy.knownLevels = Map.of();
            copy.roles = new LinkedHashMap<>(roles);
            copy.roles.values().removeIf(role -> role != ColumnRole.LABEL);
        });
    }

    private ReadOptions with(Consumer<ReadOptions> change) {
        ReadOptions copy = new ReadOptions();
        copy.layout = layout;
        copy.labelColumns = labelColumns;
        copy.header = header;
        copy.delimiter = delimiter;
        copy.decimalMark = decimalMark;
        copy.variable = variable;
        copy.columns = columns;
        copy.missing = missing;
        copy.codesKept = codesKept;
        copy.categories = categories;
        copy.roles = roles;
        copy.knownLevels = knownLevels;
        copy.knownIds = knownIds;
        copy.skipLines = skipLines;
        copy.encoding = encoding;
        change.accept(copy);
        return copy;
    }

    private static void require(boolean condition, String rule, @Nullable Object value) {
        if (!condition) {
            throw new InputException(rule + ", not '" + value + "'.");
        }
    }
}
