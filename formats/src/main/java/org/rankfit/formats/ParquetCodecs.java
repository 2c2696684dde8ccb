package org.rankfit.formats;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;

/** Expands Parquet's pages. All the columns of a file share one, since zstd's tables are large. */
final class ParquetCodecs {
    private final Decompressor snappy = new SnappyDecompressor();
    private final Decompressor zstd = new ZstdDecompressor();
    private final Decompressor lz4 = new Lz4Decompressor();

    static void check(Source source, CompressionCodec codec) {
        if (codec == CompressionCodec.BROTLI || codec == CompressionCodec.LZO) {
            throw source.error("it is compressed with " + codec + "; save it with snappy, zstd, gzip or lz4");
        }
    }

    /** Returns exactly so many bytes. */
    byte[] expand(CompressionCodec codec, byte[] stored, int size) throws IOException {
        if (size == 0) {
            return new byte[0];
        }
        byte[] expanded = switch (codec) {
            case UNCOMPRESSED -> stored;
            case SNAPPY -> block(snappy, stored, size);
            case ZSTD -> block(zstd, stored, size);
            case LZ4_RAW -> block(lz4, stored, size);
            case GZIP -> stream(new GZIPInputStream(new ByteArrayInputStream(stored)), size);
            // Under this one name Spark writes Hadoop's frames, which start with a length, and fastparquet bare blocks.
            case LZ4 ->
                Integer.toUnsignedLong(ByteBuffer.wrap(stored).getInt()) <= size
                        ? stream(new Lz4HadoopStreams(size).createInputStream(new ByteArrayInputStream(stored)), size)
                        : block(lz4, stored, size);
            case BROTLI, LZO -> throw new IOException("no codec " + codec);
        };
        if (expanded.length != size) {
            throw new IOException("a page of " + expanded.length + " bytes, not " + size);
        }
        return expanded;
    }

    private static byte[] block(Decompressor codec, byte[] stored, int size) throws IOException {
        byte[] expanded = new byte[size];
        if (codec.decompress(stored, 0, stored.length, expanded, 0, size) != size) {
            throw new IOException("a page of fewer than " + size + " bytes");
        }
        return expanded;
    }

    private static byte[] stream(InputStream expanding, int size) throws IOException {
        try (expanding) {
            byte[] expanded = expanding.readNBytes(size);
            // Reading to the end has gzip compare its checksum.
            if (expanding.read() >= 0) {
                throw new IOException("a page of more than " + size + " bytes");
            }
            return expanded;
        }
    }
}
