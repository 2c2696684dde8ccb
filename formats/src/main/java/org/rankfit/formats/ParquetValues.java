package org.rankfit.formats;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.UUID;
import java.util.function.Function;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import tools.jackson.core.io.NumberOutput;

/** Spells the values of a Parquet column as the fields of a sheet. No digit is lost, and a NaN is an empty field. */
final class ParquetValues {
    /** Up to here a double holds every whole number, so it may be an id. */
    private static final double LARGEST_WHOLE = 0x1p53;

    private final Source source;
    private final SchemaElement column;
    private final char mark;
    /** Newer writers state a logical type, older ones a converted type, and most both. */
    private final LogicalType logical;

    private ParquetValues(Source source, SchemaElement column, char mark) {
        this.source = source;
        this.column = column;
        this.mark = mark;
        logical = column.isSetLogicalType() ? column.getLogicalType() : new LogicalType();
    }

    /** Returns how to spell a column's current value, with this decimal mark, or refuses its type. */
    static Function<ColumnReader, String> spelling(Source source, SchemaElement column, char mark) {
        return new ParquetValues(source, column, mark).spelling();
    }

    private Function<ColumnReader, String> spelling() {
        if (logical.isSetDECIMAL() || is(ConvertedType.DECIMAL)) {
            int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : column.getScale();
            if (scale < 0 || scale > Limits.LABEL_LENGTH) {
                throw unreadable();
            }
            return reader -> decimal(reader, scale);
        }
        return switch (column.getType()) {
            case BOOLEAN -> reader -> String.valueOf(reader.getBoolean());
            case FLOAT -> reader -> single(reader.getFloat());
            case DOUBLE -> reader -> real(reader.getDouble());
            case INT32, INT64 -> ofIntegers();
            case INT96 -> reader -> sparkTimestamp(reader.getBinary());
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> ofBytes();
        };
    }

    private Function<ColumnReader, String> ofIntegers() {
        if (logical.isSetDATE() || is(ConvertedType.DATE)) {
            return reader -> LocalDate.ofEpochDay(integer(reader)).toString();
        }
        if (logical.isSetTIME() || is(ConvertedType.TIME_MILLIS) || is(ConvertedType.TIME_MICROS)) {
            ChronoUnit unit = logical.isSetTIME() ? unit(logical.getTIME().getUnit()) : convertedUnit();
            return reader -> LocalTime.MIDNIGHT.plus(integer(reader), unit).toString();
        }
        if (logical.isSetTIMESTAMP() || is(ConvertedType.TIMESTAMP_MILLIS) || is(ConvertedType.TIMESTAMP_MICROS)) {
            ChronoUnit unit =
                    logical.isSetTIMESTAMP() ? unit(logical.getTIMESTAMP().getUnit()) : convertedUnit();
            boolean zoned = !logical.isSetTIMESTAMP() || logical.getTIMESTAMP().isIsAdjustedToUTC();
            return reader -> {
                Instant moment = Instant.EPOCH.plus(integer(reader), unit);
                return zoned ? moment.toString() : CellFormats.text(LocalDateTime.ofInstant(moment, ZoneOffset.UTC));
            };
        }
        if ((logical.isSetINTEGER() && !logical.getINTEGER().isIsSigned())
                || is(ConvertedType.UINT_32)
                || is(ConvertedType.UINT_64)) {
            return column.getType() == Type.INT32
                    ? reader -> Integer.toUnsignedString(reader.getInteger())
                    : reader -> Long.toUnsignedString(reader.getLong());
        }
        return reader -> Long.toString(integer(reader));
    }

    private Function<ColumnReader, String> ofBytes() {
        if (logical.isSetFLOAT16()) {
            return reader -> real(half(reader.getBinary().get2BytesLittleEndian()));
        }
        if (logical.isSetUUID()) {
            return reader -> {
                ByteBuffer bytes = ByteBuffer.wrap(reader.getBinary().getBytes());
                return new UUID(bytes.getLong(), bytes.getLong()).toString();
            };
        }
        if (is(ConvertedType.INTERVAL) || logical.isSetBSON() || logical.isSetGEOMETRY() || logical.isSetGEOGRAPHY()) {
            throw unreadable();
        }
        CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();
        return reader -> {
            try {
                return Labels.verbatim(
                        utf8.decode(reader.getBinary().toByteBuffer()).toString());
            } catch (CharacterCodingException e) {
                throw unreadable();
            }
        };
    }

    private String decimal(ColumnReader reader, int scale) {
        BigInteger unscaled = column.getType() == Type.INT32 || column.getType() == Type.INT64
                ? BigInteger.valueOf(integer(reader))
                : new BigInteger(reader.getBinary().getBytes());
        return new BigDecimal(unscaled, scale)
                .stripTrailingZeros()
                .toPlainString()
                .replace('.', mark);
    }

    /** A float gives the shortest digits that stand for it, as it does in a CSV file. */
    private String single(float value) {
        return Float.isNaN(value) || value == Math.rint(value)
                ? real(value)
                : NumberOutput.toString(value, /* useFastWriter= */ true).replace('.', mark);
    }

    private String real(double value) {
        if (Double.isNaN(value)) {
            return "";
        }
        return value == Math.rint(value) && Math.abs(value) <= LARGEST_WHOLE
                ? Long.toString((long) value)
                : NumberOutput.toString(value, /* useFastWriter= */ true).replace('.', mark);
    }

    /** IEEE 754 binary16, moved into a float's bits, whose exponent has a bias that is greater by 112. */
    private static double half(short bits) {
        boolean finite = (bits & 0x7c00) != 0x7c00;
        float magnitude = 0x1p112f * Float.intBitsToFloat((bits & 0x7fff) << 13 | (finite ? 0 : 0x7f800000));
        return bits < 0 ? -magnitude : magnitude;
    }

    /** Nanoseconds of the day, and then the Julian day. */
    private static String sparkTimestamp(Binary value) {
        ByteBuffer bytes = ByteBuffer.wrap(value.getBytes()).order(ByteOrder.LITTLE_ENDIAN);
        long nanoseconds = bytes.getLong();
        LocalDate day = LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, bytes.getInt());
        return CellFormats.text(day.atStartOfDay().plusNanos(nanoseconds));
    }

    private long integer(ColumnReader reader) {
        return column.getType() == Type.INT32 ? reader.getInteger() : reader.getLong();
    }

    private boolean is(ConvertedType type) {
        return column.getConverted_type() == type;
    }

    private ChronoUnit convertedUnit() {
        return is(ConvertedType.TIME_MILLIS) || is(ConvertedType.TIMESTAMP_MILLIS)
                ? ChronoUnit.MILLIS
                : ChronoUnit.MICROS;
    }

    private static ChronoUnit unit(TimeUnit unit) {
        return unit.isSetMILLIS() ? ChronoUnit.MILLIS : unit.isSetMICROS() ? ChronoUnit.MICROS : ChronoUnit.NANOS;
    }

    private InputException unreadable() {
        return source.error("column " + Source.quote(column.getName()) + " holds neither numbers, dates nor UTF-8 text;"
                + " drop it, or cast it to one of these");
    }
}
