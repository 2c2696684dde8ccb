package org.rankfit.openblas;

import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas_nolapack;

/** Loads OpenBLAS, or says what stands in the way. */
final class OpenBlas {
    static final String CACHE_FOLDER = "org.bytedeco.javacpp.cachedir";

    static final String MEND = "name a folder where programs may be written and run with -D" + CACHE_FOLDER
            + "=FOLDER, and on Java 24 or later pass --enable-native-access";

    static final String WHY_MISSING = "OpenBLAS for this platform was not found; add org.bytedeco:openblas and"
            + " org.bytedeco:javacpp with its classifier, and on the module path also --add-modules ALL-MODULE-PATH";

    private OpenBlas() {}

    /** Returns whether its jars are there. An application that needs only the C may leave them out. */
    static boolean isInstalled() {
        try {
            String folder = "org/bytedeco/openblas/" + Loader.Detector.getPlatform() + "/";
            return openblas_nolapack.class.getClassLoader().getResource(folder) != null;
        } catch (NoClassDefFoundError e) {
            return false;
        }
    }

    /**
     * Loads the libraries, which JavaCPP first unpacks into its cache, and returns OpenBLAS's name and version.
     *
     * @throws IllegalStateException with the reason and the mend
     */
    static String load() {
        try {
            Loader.load(openblas_nolapack.class);
        } catch (LinkageError | RuntimeException e) {
            throw new IllegalStateException("OpenBLAS did not load (" + e + "); " + MEND, e);
        }
        return openblas_nolapack.OPENBLAS_VERSION.strip();
    }
}
