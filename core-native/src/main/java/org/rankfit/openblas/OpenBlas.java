package org.rankfit.openblas;

import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas_nolapack;

/** Loads OpenBLAS, or says what stands in the way. */
final class OpenBlas {

    private OpenBlas() {}

    /**
     * Loads the libraries, which JavaCPP first unpacks into its cache, and returns OpenBLAS's name and version.
     *
     * @throws IllegalStateException with the reason and the mend
     */
    static String load() {
        String platform = Loader.Detector.getPlatform();
        String folder = "org/bytedeco/openblas/" + platform + "/";
        if (openblas_nolapack.class.getClassLoader().getResource(folder) == null) {
            throw new IllegalStateException("OpenBLAS for " + platform + " was not found; add org.bytedeco:openblas and"
                    + " org.bytedeco:javacpp with the classifier " + platform
                    + ", and on the module path also --add-modules ALL-MODULE-PATH");
        }
        try {
            Loader.load(openblas_nolapack.class);
        } catch (LinkageError | RuntimeException e) {
            throw new IllegalStateException(
                    "OpenBLAS did not load (" + e + "); name a folder where programs may be written and run with"
                            + " -Dorg.bytedeco.javacpp.cachedir=FOLDER, and on Java 24 or later pass"
                            + " --enable-native-access",
                    e);
        }
        return openblas_nolapack.OPENBLAS_VERSION.strip();
    }
}
