package org.rankfit.internal.store;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.rankfit.internal.algebra.Factor;
import org.rankfit.internal.algebra.Sizes;
import org.rankfit.io.NpzReader;
import org.rankfit.io.UnsuitableFileException;

/** The arrays of a model file, each checked for its shape. A fault is an {@link IllegalArgumentException}. */
record ModelArrays(NpzReader archive) {
    int integer(String name) throws IOException {
        return archive.ints(withDimensions(name, 0))[0];
    }

    boolean flag(String name) throws IOException {
        int value = integer(name);
        require(value == 0 || value == 1, name + " is neither 0 nor 1");
        return value == 1;
    }

    double real(String name) throws IOException {
        return archive.doubles(withDimensions(name, 0))[0];
    }

    String text(String name) throws IOException {
        return archive.texts(withDimensions(name, 0)).get(0);
    }

    /** Later versions may add names without changing the layout, so an unknown one is no sign of damage. */
    <E extends Enum<E>> E named(String name, Class<E> kind) throws IOException {
        return named(name, text(name), kind);
    }

    static <E extends Enum<E>> E named(String name, String text, Class<E> kind) throws IOException {
        for (E constant : kind.getEnumConstants()) {
            if (constant.name().toLowerCase(Locale.ROOT).equals(text)) {
                return constant;
            }
        }
        throw new UnsuitableFileException(
                "its " + name + " '" + text + "' is unknown to this rankfit; upgrade rankfit");
    }

    int[] ints(String name) throws IOException {
        return archive.ints(withDimensions(name, 1));
    }

    double[] doubles(String name) throws IOException {
        return archive.doubles(withDimensions(name, 1));
    }

    List<String> texts(String name) throws IOException {
        return archive.texts(withDimensions(name, 1));
    }

    Factor factor(String name, int rows) throws IOException {
        int[] shape = archive.shape(withDimensions(name, 2));
        require(shape[0] == rows, name + " has " + shape[0] + " rows, but needs " + rows);
        double[] values = archive.doubles(name);
        require(Double.isFinite(Sizes.max(values)), name + " holds a value that is not finite");
        return Factor.of(values, shape[0], shape[1]);
    }

    /** Checks that the first of some vectors sets the length of all. */
    void requireOneLength(String... names) throws IOException {
        int[] first = archive.shape(names[0]);
        for (String name : names) {
            require(Arrays.equals(archive.shape(name), first), name + " differs in length from " + names[0]);
        }
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    private String withDimensions(String name, int count) throws IOException {
        int found = archive.shape(name).length;
        require(found == count, name + " has " + found + " dimensions, but needs " + count);
        return name;
    }
}
