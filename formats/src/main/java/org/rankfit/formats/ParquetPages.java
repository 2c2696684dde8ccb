package org.rankfit.formats;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Hands the pages of one column in one group of rows to Apache Parquet's decoders, one at a time. That project's own
 * class for this needs Hadoop.
 */
final class ParquetPages implements PageReader {
    /** Enough for most headers of pages, which are read byte by byte. */
    private static final int HEADER_BYTES = 256;

    @SuppressWarnings("ArrayRecordComponent") // Pages are never compared.
    private record Page(PageHeader header, byte[] stored) {}

    private final FileChannel channel;
    private final ColumnMetaData chunk;
    private final ParquetCodecs codecs;
    private long position;
    /** The limits were checked on the footer's sizes, so the pages must keep to them. */
    private long bytesLeft;

    private @Nullable Page first;

    ParquetPages(FileChannel channel, ColumnMetaData chunk, ParquetCodecs codecs) {
        this.channel = channel;
        this.chunk = chunk;
        this.codecs = codecs;
        long dictionary = chunk.getDictionary_page_offset();
        position = dictionary > 0 ? Math.min(dictionary, chunk.getData_page_offset()) : chunk.getData_page_offset();
        bytesLeft = chunk.getTotal_uncompressed_size();
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getNum_values();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            Page page = nextPage();
            if (page.header.getType() != PageType.DICTIONARY_PAGE) {
                first = page;
                return null;
            }
            DictionaryPageHeader header = page.header.getDictionary_page_header();
            if (header.getNum_values() > page.header.getUncompressed_page_size()) {
                throw new IOException("a dictionary with more values than bytes");
            }
            return new DictionaryPage(
                    expand(page, 0, chunk.getCodec()), header.getNum_values(), encoding(header.getEncoding()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            Page page = first == null ? nextPage() : first;
            first = null;
            return page.header.getType() == PageType.DATA_PAGE_V2 ? version2(page) : version1(page);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private DataPage version1(Page page) throws IOException {
        DataPageHeader header = page.header.getData_page_header();
        return new DataPageV1(
                expand(page, 0, chunk.getCodec()),
                header.getNum_values(),
                page.header.getUncompressed_page_size(),
                null,
                encoding(header.getRepetition_level_encoding()),
                encoding(header.getDefinition_level_encoding()),
                encoding(header.getEncoding()));
    }

    /** Here the levels, which mark the nulls, stand uncompressed before the values. */
    private DataPage version2(Page page) throws IOException {
        DataPageHeaderV2 header = page.header.getData_page_header_v2();
        int repetitions = header.getRepetition_levels_byte_length();
        int definitions = header.getDefinition_levels_byte_length();
        CompressionCodec codec = header.isIs_compressed() ? chunk.getCodec() : CompressionCodec.UNCOMPRESSED;
        return DataPageV2.uncompressed(
                header.getNum_rows(),
                header.getNum_nulls(),
                header.getNum_values(),
                BytesInput.from(page.stored, 0, repetitions),
                BytesInput.from(page.stored, repetitions, definitions),
                encoding(header.getEncoding()),
                expand(page, repetitions + definitions, codec),
                null);
    }

    private BytesInput expand(Page page, int from, CompressionCodec codec) throws IOException {
        byte[] stored = Arrays.copyOfRange(page.stored, from, page.stored.length);
        return BytesInput.from(codecs.expand(codec, stored, page.header.getUncompressed_page_size() - from));
    }

    private Page nextPage() throws IOException {
        Buffered in = new Buffered(Channels.newInputStream(channel.position(position)));
        PageHeader header = Util.readPageHeader(in);
        byte[] stored = in.readNBytes(header.getCompressed_page_size());
        position = channel.position() - in.unread();
        bytesLeft -= header.getUncompressed_page_size();
        CRC32 checksum = new CRC32();
        checksum.update(stored);
        if (stored.length < header.getCompressed_page_size()
                || bytesLeft < 0
                || (header.isSetCrc() && header.getCrc() != (int) checksum.getValue())) {
            throw new IOException("a page does not match its size or its checksum");
        }
        return new Page(header, stored);
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }

    private static final class Buffered extends BufferedInputStream {
        Buffered(InputStream in) {
            super(in, HEADER_BYTES);
        }

        int unread() {
            return count - pos;
        }
    }
}
