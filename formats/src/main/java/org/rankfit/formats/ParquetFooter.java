package org.rankfit.formats;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** What the end of a Parquet file says of its columns and its groups of rows. */
record ParquetFooter(List<SchemaElement> columns, List<RowGroup> groups, List<KeyValue> properties) {
    /** A file starts with this, and ends with its footer, the footer's length and this again. */
    static final String MAGIC = "PAR1";

    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TAIL_BYTES = Integer.BYTES + MAGIC.length();

    /** Reads a footer, and refuses a file whose pages could not be read. */
    static ParquetFooter read(Source source, Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            FileMetaData stored = metadata(source, channel);
            ParquetFooter footer = new ParquetFooter(
                    stored.getSchema().subList(1, stored.getSchemaSize()),
                    stored.getRow_groups(),
                    Objects.requireNonNullElse(stored.getKey_value_metadata(), List.of()));
            footer.check(source, channel.size());
            return footer;
        }
    }

    private static FileMetaData metadata(Source source, FileChannel channel) throws IOException {
        if (magicAt(channel, 0).equals(ENCRYPTED_MAGIC)) {
            throw encrypted(source);
        }
        long tail = channel.size() - TAIL_BYTES;
        if (tail < MAGIC.length() || !magicAt(channel, tail + Integer.BYTES).equals(MAGIC)) {
            throw source.error("the Parquet file is cut short: its footer is missing; copy or write it again");
        }
        int length = ByteBuffer.wrap(bytesAt(channel, tail, Integer.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
        if (length <= 0 || length > tail) {
            throw damaged(source, "its footer", new IOException("a footer of " + length + " bytes"));
        }
        FileMetaData stored;
        try {
            channel.position(tail - length);
            stored = Util.readFileMetaData(new BufferedInputStream(Channels.newInputStream(channel)), length);
        } catch (IOException e) {
            throw damaged(source, "its footer", e);
        }
        if (stored.isSetEncryption_algorithm()) {
            throw encrypted(source);
        }
        if (stored.getNum_rows() != rows(stored.getRow_groups())) {
            throw damaged(source, "its footer", new IOException("the counts of rows differ"));
        }
        return stored;
    }

    private void check(Source source, long size) {
        // The schema lists a tree depth first, so the first nested column that is met is a top one.
        for (SchemaElement column : columns) {
            if (!column.isSetType() || column.getRepetition_type() == FieldRepetitionType.REPEATED) {
                throw source.error("column " + Source.quote(column.getName()) + " is nested (a list, a map or a"
                        + " struct); drop it, or give each of its values a column or a row");
            }
        }
        long expanded = 0;
        for (RowGroup group : groups) {
            for (ColumnChunk chunk : group.getColumns()) {
                ParquetCodecs.check(source, chunk.getMeta_data().getCodec());
                expanded = Math.addExact(expanded, chunk.getMeta_data().getTotal_uncompressed_size());
            }
        }
        Limits.checkExpansion(source, size, expanded);
    }

    long rows() {
        return rows(groups);
    }

    private static long rows(List<RowGroup> groups) {
        return groups.stream().mapToLong(RowGroup::getNum_rows).reduce(0, Math::addExact);
    }

    Optional<String> property(String key) {
        return properties.stream()
                .filter(property -> property.getKey().equals(key))
                .findFirst()
                .map(KeyValue::getValue);
    }

    static InputException damaged(Source source, String place, Exception failure) {
        return source.error("the Parquet file is damaged in " + place + "; copy or write it again", failure);
    }

    private static InputException encrypted(Source source) {
        return source.error("it is an encrypted Parquet file; save it without encryption");
    }

    private static String magicAt(FileChannel channel, long position) throws IOException {
        return new String(bytesAt(channel, position, MAGIC.length()), StandardCharsets.ISO_8859_1);
    }

    private static byte[] bytesAt(FileChannel channel, long position, int count) throws IOException {
        return Channels.newInputStream(channel.position(position)).readNBytes(count);
    }
}
