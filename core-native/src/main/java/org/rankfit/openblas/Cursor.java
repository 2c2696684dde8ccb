package org.rankfit.openblas;

import org.bytedeco.javacpp.DoublePointer;

/** A pointer that owns nothing and can be moved anywhere, so that a call into OpenBLAS allocates nothing. */
final class Cursor extends DoublePointer {

    /** Points at entry {@code index} of the doubles that start at {@code base}. */
    Cursor moveTo(long base, long index) {
        address = base + index * Double.BYTES;
        return this;
    }
}
