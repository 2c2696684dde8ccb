package org.rankfit.openblas;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.bytedeco.javacpp.Loader;

/** Loads the library that {@code native-src/build} makes, once. */
final class PairSumsLibrary {

    /** The reason and the mend, if the library did not load. */
    static final Optional<String> WHY_MISSING = load();

    private PairSumsLibrary() {}

    /**
     * JavaCPP's cache tells files apart by size and date, and a reproducible jar has one date, so it could serve an
     * older build. Each JVM therefore loads a copy of its own.
     */
    private static Optional<String> load() {
        String platform = Loader.Detector.getPlatform();
        String name = System.mapLibraryName("jniPairSumsBinding");
        try (InputStream library = PairSumsLibrary.class.getResourceAsStream(platform + "/" + name)) {
            if (library == null) {
                return Optional.of("it was not built for " + platform + "; build rankfit with C and C++ compilers");
            }
            Path copy = Files.createTempFile(Loader.getCacheDir().toPath(), "rankfit-", name);
            try {
                Files.copy(library, copy, StandardCopyOption.REPLACE_EXISTING);
                System.load(copy.toAbsolutePath().toString());
            } finally {
                Files.deleteIfExists(copy);
            }
            return Optional.empty();
        } catch (IOException | UnsatisfiedLinkError | IllegalCallerException e) {
            return Optional.of("it did not load: " + e + "; build rankfit on this machine, and allow it native access");
        }
    }
}
