package org.rankfit.spark;

import java.io.Serializable;
import java.util.Arrays;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds a frame's columns by name, and refuses those that cannot serve. */
final class Fields {
    private Fields() {}

    /** A column that a param names. */
    record Field(String name, DataType type) implements Serializable {
        boolean isText() {
            return type instanceof StringType;
        }

        /** The name is taken as it is, with any dots. */
        Column column() {
            return functions.col("`" + name.replace("`", "``") + "`");
        }

        /** Returns the ids as plain strings or as longs, with null for a number that no long equals. */
        Column ids() {
            if (isText()) {
                return column().cast(DataTypes.StringType);
            }
            Column whole = column().try_cast(DataTypes.LongType);
            return functions.when(whole.equalTo(column()), whole);
        }
    }

    static Field id(StructType schema, String param, String name) {
        Field field = find(schema, param, name);
        if (!field.isText() && !(field.type instanceof NumericType)) {
            throw new IllegalArgumentException("the column '" + name + "' is of type " + field.type.simpleString()
                    + ", but ids must be whole numbers or strings");
        }
        return field;
    }

    static Field number(StructType schema, String param, String name) {
        Field field = find(schema, param, name);
        if (!(field.type instanceof NumericType)) {
            throw new IllegalArgumentException("the column '" + name + "' is of type " + field.type.simpleString()
                    + ", but ratings must be numbers; cast it");
        }
        return field;
    }

    /** As in Spark's SQL, case counts only between names that differ in nothing else. */
    private static Field find(StructType schema, String param, String name) {
        StructField field = Arrays.stream(schema.fields())
                .filter(each -> each.name().equalsIgnoreCase(name))
                .reduce((first, next) -> next.name().equals(name) ? next : first)
                .orElseThrow(() -> new IllegalArgumentException(param + " is '" + name
                        + "', but the frame has no such column; it has " + Arrays.toString(schema.fieldNames())));
        return new Field(field.name(), field.dataType());
    }
}
