package org.rankfit.tests.kernels;

import java.util.function.Supplier;

/** The system properties that the native backend reads. */
final class NativeSettings {

    static final String INSTRUCTIONS = "org.rankfit.native.instructions";
    static final String MAX_MEGABYTES = "org.rankfit.native.maxMegabytes";

    private NativeSettings() {}

    /** Does some work with a property set, and then puts it back. */
    static <T> T with(String property, String value, Supplier<T> work) {
        String before = System.setProperty(property, value);
        try {
            return work.get();
        } finally {
            if (before == null) {
                System.clearProperty(property);
            } else {
                System.setProperty(property, before);
            }
        }
    }
}
