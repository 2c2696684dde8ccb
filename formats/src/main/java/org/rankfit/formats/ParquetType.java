package org.rankfit.formats;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;

/** The types of the Parquet columns that we write. */
enum ParquetType {
    NUMBER,
    WHOLE,
    DATE,
    LOCAL_TIMESTAMP,
    UTC_TIMESTAMP,
    TEXT;

    private static final int NANOS_PER_MICRO = 1000;

    /** Labels get a type other than text only if each is read back as it is spelt, so 007 stays text. */
    static ParquetType of(OutputColumn column) {
        List<String> labels = column.labels();
        if (labels.isEmpty()) {
            return NUMBER;
        }
        return Stream.of(WHOLE, DATE, LOCAL_TIMESTAMP, UTC_TIMESTAMP)
                .filter(type -> labels.stream().allMatch(label -> label.isEmpty() || type.keeps(label)))
                .filter(type -> !labels.stream().allMatch(String::isEmpty))
                .findFirst()
                .orElse(TEXT);
    }

    private boolean keeps(String label) {
        try {
            long stored = integer(label);
            Instant moment = Instant.EPOCH.plus(stored, TimeUnit.MICROSECONDS.toChronoUnit());
            return label.equals(
                    switch (this) {
                        case DATE -> LocalDate.ofEpochDay(stored).toString();
                        case LOCAL_TIMESTAMP -> CellFormats.text(LocalDateTime.ofInstant(moment, ZoneOffset.UTC));
                        case UTC_TIMESTAMP -> moment.toString();
                        default -> Long.toString(stored);
                    });
        } catch (NumberFormatException | DateTimeException | ArithmeticException e) {
            return false;
        }
    }

    private long integer(String label) {
        return switch (this) {
            case DATE -> Math.toIntExact(LocalDate.parse(label).toEpochDay());
            case LOCAL_TIMESTAMP ->
                microseconds(LocalDateTime.parse(label.contains("T") ? label : label + "T00:00")
                        .toInstant(ZoneOffset.UTC));
            case UTC_TIMESTAMP -> microseconds(Instant.parse(label));
            default -> Long.parseLong(label);
        };
    }

    private static long microseconds(Instant moment) {
        return TimeUnit.SECONDS.toMicros(moment.getEpochSecond()) + moment.getNano() / NANOS_PER_MICRO;
    }

    void write(String label, ValuesWriter values) {
        switch (this) {
            case NUMBER -> throw new IllegalArgumentException("A column of numbers takes no label");
            case TEXT -> values.writeBytes(Binary.fromString(label));
            case DATE -> values.writeInteger((int) integer(label));
            case WHOLE, LOCAL_TIMESTAMP, UTC_TIMESTAMP -> values.writeLong(integer(label));
        }
    }

    SchemaElement element(String name) {
        SchemaElement element = new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
        return switch (this) {
            case NUMBER -> element.setType(Type.DOUBLE);
            case WHOLE -> element.setType(Type.INT64);
            case DATE -> element.setType(Type.INT32).setConverted_type(ConvertedType.DATE);
            case LOCAL_TIMESTAMP, UTC_TIMESTAMP ->
                element.setType(Type.INT64)
                        .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(
                                this == UTC_TIMESTAMP, org.apache.parquet.format.TimeUnit.MICROS(new MicroSeconds()))));
            case TEXT -> element.setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8);
        };
    }
}
