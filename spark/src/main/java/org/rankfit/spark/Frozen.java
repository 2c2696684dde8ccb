package org.rankfit.spark;

import java.io.Serializable;
import org.apache.commons.lang3.SerializationUtils;

/** A value as it was at one moment. A task that does not need it does not pay for reading it. */
final class Frozen<T extends Serializable> implements Serializable {
    private final byte[] bytes;

    Frozen(T value) {
        bytes = SerializationUtils.serialize(value);
    }

    /** Returns a copy. Spark's reader finds classes that came with the job, as a plain one would not. */
    T get() {
        return org.apache.spark.util.Utils.deserialize(bytes, Frozen.class.getClassLoader());
    }
}
