package org.rankfit.spark;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;

/** A value that travels by Java's serialisation even where a session is set to Kryo, which cannot write records. */
@DefaultSerializer(JavaSerializer.class)
final class Box<T> implements Serializable {
    final T value;

    Box(T value) {
        this.value = value;
    }
}
