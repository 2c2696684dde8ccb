package org.rankfit.formats;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** One Parquet file, with its columns as pandas and Spark show them: the index first, and the folders' keys last. */
final class ParquetPart {
    /** Values are pulled from the readers, so nothing is pushed to this. */
    private static final PrimitiveConverter NO_CONVERTER = new PrimitiveConverter() {};

    final Source source;
    final ParquetFooter footer;
    /** How many of the first columns are pandas' index. */
    final int indexColumns;

    private final Path file;
    private final char mark;
    private final Map<String, Origin> origins = new LinkedHashMap<>();

    /** Where a column's fields come from. */
    private interface Origin {
        /** Returns the fields of a group of rows, one after the other. */
        Supplier<String> fields(Cursor cursor, RowGroup group);
    }

    /**
     * Reads the footer.
     *
     * @param keys the columns that the file's path gives
     * @param alone whether the file is the whole table, since parts each number their own rows
     */
    ParquetPart(Source source, Path file, Map<String, String> keys, boolean alone, char mark) throws IOException {
        this.source = source;
        this.file = file;
        this.mark = mark;
        footer = ParquetFooter.read(source, file);
        Map<String, Origin> stored = new LinkedHashMap<>();
        for (SchemaElement column : footer.columns()) {
            if (stored.put(column.getName(), stored(stored.size())) != null) {
                throw source.error("two columns are named " + Source.quote(column.getName()) + "; rename one");
            }
        }
        keys.forEach((key, value) -> stored.putIfAbsent(key, (cursor, group) -> () -> Labels.verbatim(value)));

        PandasIndex index =
                footer.property(PandasIndex.PROPERTY).map(PandasIndex::parse).orElse(PandasIndex.NONE);
        PandasIndex.Range range = index.range();
        if (range != null
                && !range.isDefault()
                && range.hasLength(footer.rows())
                && (alone || !PandasIndex.isUnnamed(range.name()))
                && !stored.containsKey(range.name())) {
            origins.put(
                    range.name(), (cursor, group) -> () -> Long.toString(range.start() + cursor.row * range.step()));
        }
        List<String> levels = new ArrayList<>(index.columns());
        // A program that rewrites the file drops the description, but keeps these columns.
        stored.keySet().stream().filter(PandasIndex::isUnnamed).forEach(levels::add);
        levels.stream()
                .filter(stored::containsKey)
                .forEach(level -> origins.put(level, Objects.requireNonNull(stored.get(level))));
        indexColumns = origins.size();
        stored.forEach(origins::putIfAbsent);
    }

    List<String> columns() {
        return List.copyOf(origins.keySet());
    }

    private Origin stored(int place) {
        SchemaElement column = footer.columns().get(place);
        Function<ColumnReader, String> spelling = ParquetValues.spelling(source, column, mark);
        return (cursor, group) -> {
            ColumnDescriptor descriptor = descriptor(column);
            ParquetPages pages = new ParquetPages(
                    cursor.channel, group.getColumns().get(place).getMeta_data(), cursor.codecs);
            if (pages.getTotalValueCount() != group.getNum_rows()) {
                throw new IllegalStateException("a column's length differs from its group's");
            }
            ColumnReader reader = new ColumnReaderImpl(descriptor, pages, NO_CONVERTER, null);
            return () -> {
                boolean isNull = reader.getCurrentDefinitionLevel() < descriptor.getMaxDefinitionLevel();
                String field = isNull ? "" : spelling.apply(reader);
                reader.consume();
                return field;
            };
        };
    }

    private static ColumnDescriptor descriptor(SchemaElement column) {
        boolean optional = column.getRepetition_type() == FieldRepetitionType.OPTIONAL;
        PrimitiveType type = new PrimitiveType(
                optional ? Repetition.OPTIONAL : Repetition.REQUIRED,
                column.getType() == Type.BYTE_ARRAY
                        ? PrimitiveTypeName.BINARY
                        : PrimitiveTypeName.valueOf(column.getType().name()),
                column.getType_length(),
                column.getName());
        return new ColumnDescriptor(new String[] {column.getName()}, type, 0, optional ? 1 : 0);
    }

    /** Opens the file, to read its columns in this order. */
    Cursor open(List<String> order, ParquetCodecs codecs) throws IOException {
        return new Cursor(order, codecs);
    }

    /** Goes through the rows, and holds one page of each column. */
    final class Cursor implements Closeable {
        private final List<String> order;
        private final ParquetCodecs codecs;
        private final FileChannel channel;
        private final Iterator<RowGroup> groups = footer.groups().iterator();
        private final List<Supplier<String>> fields = new ArrayList<>();
        private @Nullable RowGroup group;
        private long groupEnd;
        private long row;

        private Cursor(List<String> order, ParquetCodecs codecs) throws IOException {
            this.order = order;
            this.codecs = codecs;
            channel = FileChannel.open(file);
        }

        /** Adds the next row's fields to an empty row, or returns false at the end. */
        boolean fill(Row target) {
            while (row >= groupEnd && groups.hasNext()) {
                group = groups.next();
                groupEnd += group.getNum_rows();
                fields.clear();
            }
            if (row >= groupEnd || group == null) {
                return false;
            }
            int field = 0;
            try {
                for (; field < order.size(); field++) {
                    if (field == fields.size()) {
                        fields.add(Objects.requireNonNull(origins.get(order.get(field)))
                                .fields(this, group));
                    }
                    target.add(fields.get(field).get(), /* inQuotes= */ true);
                }
            } catch (InputException e) {
                throw e;
            } catch (RuntimeException e) {
                throw ParquetFooter.damaged(source, "column " + Source.quote(order.get(field)), e);
            }
            row++;
            return true;
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
