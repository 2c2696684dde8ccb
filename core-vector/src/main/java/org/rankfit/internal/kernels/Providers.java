package org.rankfit.internal.kernels;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.rankfit.spi.Kernels;

/**
 * Finds the backends that other jars provide. Finding one does not load it. A loader throws
 * {@link IllegalStateException} with the reason and the mend.
 */
public final class Providers {

    private static final String NATIVE = "org.rankfit.openblas.NativeKernels";
    private static final String C = "org.rankfit.openblas.CKernels";
    private static final String NO_JAR = "its jar was not found; add the dependency org.rankfit:rankfit-native";

    /** Stands for a provider so broken that the search cannot tell its class. */
    private static final String BROKEN = "unknown";

    private Providers() {}

    /** Loads the native backend without OpenBLAS. By its name, since a search for services opens every jar. */
    public static Kernels loadC() {
        try {
            return Class.forName(C).asSubclass(Kernels.class).getConstructor().newInstance();
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(NO_JAR, e);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw explain(e);
        }
    }

    public static Kernels loadNative() {
        Map<String, Supplier<Kernels>> found = find();
        Supplier<Kernels> loader = found.getOrDefault(NATIVE, found.get(BROKEN));
        if (loader == null) {
            throw new IllegalStateException(NO_JAR);
        }
        return loader.get();
    }

    /** Returns a loader for each provider but the native one, by the name of its class. */
    public static Map<String, Supplier<Kernels>> others() {
        Map<String, Supplier<Kernels>> found = find();
        found.remove(NATIVE);
        return found;
    }

    private static Map<String, Supplier<Kernels>> find() {
        Map<String, Supplier<Kernels>> found = new LinkedHashMap<>();
        try {
            ServiceLoader.load(Kernels.class, Kernels.class.getClassLoader()).stream()
                    .forEach(provider -> found.put(provider.type().getName(), () -> load(provider)));
        } catch (ServiceConfigurationError | LinkageError e) {
            found.put(BROKEN, () -> {
                throw explain(e);
            });
        }
        return found;
    }

    private static Kernels load(ServiceLoader.Provider<Kernels> provider) {
        try {
            return provider.get();
        } catch (ServiceConfigurationError | LinkageError e) {
            throw explain(e);
        }
    }

    private static IllegalStateException explain(Throwable error) {
        Throwable cause = error.getCause() == null ? error : error.getCause();
        return cause instanceof IllegalStateException explained
                ? explained
                : new IllegalStateException(
                        "it did not load (" + cause + "); check that its jar and all its dependencies are there",
                        error);
    }
}
