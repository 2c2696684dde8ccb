package org.rankfit.formats;

import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.plain.PlainValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** Writes Parquet, with one page of plain values under snappy for each column of each group of rows. */
final class ParquetWriter implements RowWriter {
    /** So many numbers make a page of the customary megabyte. */
    private static final int GROUP_ROWS = 1 << 17;

    /** A group is held until it is written. The customary size is 128 MB, and the fit needs its share of the heap. */
    private static final long GROUP_BYTES =
            Math.min(1 << 27, Runtime.getRuntime().maxMemory() / 8);

    /** Small, since a table may have a million columns. */
    private static final int FIRST_BUFFER_BYTES = 64;

    private static final byte[] MAGIC = ParquetFooter.MAGIC.getBytes(StandardCharsets.ISO_8859_1);

    /** The page that a column is filling. Its levels are 1 for a value and 0 for a null. */
    private record Page(SchemaElement column, ParquetType type, ValuesWriter levels, ValuesWriter values) {}

    private final OutputStream out;
    private final Compressor snappy = new SnappyCompressor();
    private final List<Page> pages = new ArrayList<>();
    private final List<RowGroup> groups = new ArrayList<>();
    private long position;
    private int field;
    private int heldRows;
    private long heldBytes;

    private ParquetWriter(OutputStream out) {
        this.out = out;
    }

    /** Writes a whole file. Without a header, the columns are named from 0, as pandas names them. */
    static void write(
            Source file, OutputStream out, List<OutputColumn> columns, boolean header, Consumer<RowWriter> content)
            throws IOException {
        List<String> names = header ? names(file, columns) : Labels.counting(0, columns.size());
        ParquetWriter writer = new ParquetWriter(out);
        for (int i = 0; i < columns.size(); i++) {
            writer.addColumn(names.get(i), ParquetType.of(columns.get(i)));
        }
        out.write(MAGIC);
        writer.position = MAGIC.length;
        content.accept(writer);
        writer.endGroup();
        FileMetaData footer = writer.footer();
        if (!header) {
            footer.addToKey_value_metadata(new KeyValue(ParquetRows.NO_HEADER).setValue("true"));
        } else if (names.get(0).equals(PandasIndex.UNNAMED)) {
            footer.addToKey_value_metadata(
                    new KeyValue(PandasIndex.PROPERTY).setValue(PandasIndex.UNNAMED_DESCRIPTION));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, bytes);
        bytes.writeTo(out);
        BytesUtils.writeIntLittleEndian(out, bytes.size());
        out.write(MAGIC);
    }

    /** Other programs need names that are distinct and not empty. */
    private static List<String> names(Source file, List<OutputColumn> columns) {
        List<String> names = IntStream.range(0, columns.size())
                .mapToObj(i -> {
                    OutputColumn column = columns.get(i);
                    boolean isIndex = i == 0 && !column.labels().isEmpty();
                    return !column.name().isEmpty() ? column.name() : isIndex ? PandasIndex.UNNAMED : "Unnamed: " + i;
                })
                .toList();
        return Labels.unique(file, "columns", names);
    }

    private void addColumn(String name, ParquetType type) {
        HeapByteBufferAllocator heap = HeapByteBufferAllocator.getInstance();
        int pageBytes = GROUP_ROWS * Double.BYTES;
        pages.add(new Page(
                type.element(name),
                type,
                new RunLengthBitPackingHybridValuesWriter(1, FIRST_BUFFER_BYTES, pageBytes, heap),
                new PlainValuesWriter(FIRST_BUFFER_BYTES, pageBytes, heap)));
    }

    @Override
    public RowWriter label(String text) {
        Page page = pages.get(field++);
        page.levels.writeInteger(text.isEmpty() ? 0 : 1);
        if (!text.isEmpty()) {
            page.type.write(text, page.values);
        }
        heldBytes += Integer.BYTES + text.length();
        return this;
    }

    @Override
    public RowWriter number(double value) {
        Page page = pages.get(field);
        if (page.type != ParquetType.NUMBER) {
            return label(CsvRows.format(value));
        }
        page.levels.writeInteger(1);
        page.values.writeDouble(value);
        heldBytes += Double.BYTES;
        field++;
        return this;
    }

    @Override
    public RowWriter endRow() {
        if (field != pages.size()) {
            throw new IllegalArgumentException("A row has " + field + " fields, not " + pages.size());
        }
        field = 0;
        if (++heldRows == GROUP_ROWS || heldBytes >= GROUP_BYTES) {
            try {
                endGroup();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return this;
    }

    private void endGroup() throws IOException {
        if (heldRows > 0) {
            List<ColumnChunk> chunks = new ArrayList<>();
            long bytes = 0;
            for (Page page : pages) {
                ColumnMetaData chunk = writePage(page);
                chunks.add(new ColumnChunk(0).setMeta_data(chunk));
                bytes += chunk.getTotal_uncompressed_size();
            }
            groups.add(new RowGroup(chunks, bytes, heldRows));
            heldRows = 0;
            heldBytes = 0;
        }
    }

    private ColumnMetaData writePage(Page page) throws IOException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        BytesInput.concat(page.levels.getBytes(), page.values.getBytes()).writeAllTo(plain);
        page.levels.reset();
        page.values.reset();
        byte[] stored = new byte[snappy.maxCompressedLength(plain.size())];
        int length = snappy.compress(plain.toByteArray(), 0, plain.size(), stored, 0, stored.length);
        CRC32 checksum = new CRC32();
        checksum.update(stored, 0, length);

        ByteArrayOutputStream header = new ByteArrayOutputStream();
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, plain.size(), length)
                        .setCrc((int) checksum.getValue())
                        .setData_page_header(new DataPageHeader(heldRows, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
                header);
        header.writeTo(out);
        out.write(stored, 0, length);
        ColumnMetaData chunk = new ColumnMetaData(
                page.column.getType(),
                List.of(Encoding.PLAIN, Encoding.RLE),
                List.of(page.column.getName()),
                CompressionCodec.SNAPPY,
                heldRows,
                (long) header.size() + plain.size(),
                (long) header.size() + length,
                position);
        position += chunk.getTotal_compressed_size();
        return chunk;
    }

    private FileMetaData footer() {
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(pages.size()));
        pages.forEach(page -> schema.add(page.column));
        long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
        return new FileMetaData(1, schema, rows, groups).setCreated_by("rankfit");
    }
}
