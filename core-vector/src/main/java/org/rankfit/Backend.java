package org.rankfit;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.kernels.Providers;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.internal.kernels.SimdLoader;
import org.rankfit.spi.Kernels;

/** Where the inner loops run. A backend loads when it is first used, and says why if it cannot. */
public final class Backend {

    private static final Backend SCALAR = new Backend("scalar", ScalarKernels::new);
    private static final Backend VECTOR = new Backend("vector", SimdLoader::load);
    private static final Backend NATIVE = new Backend("native", Providers::loadNative);
    private static final Backend C = new Backend("native", Providers::loadC);
    private static final Backend AUTO =
            new Backend("auto", () -> (C.isUsable() ? C : VECTOR.isUsable() ? VECTOR : SCALAR).kernels());

    private final String name;
    private final Supplier<Kernels> loader;
    private @Nullable Kernels loaded;
    private @Nullable String failure;

    private Backend(String name, Supplier<Kernels> loader) {
        this.name = name;
        this.loader = loader;
    }

    /**
     * Returns the fastest backend that loads: the native one's C where {@code rankfit-native} is a dependency, otherwise
     * the vector backend, and otherwise the scalar one. It never loads OpenBLAS.
     */
    public static Backend auto() {
        return AUTO;
    }

    /** Returns the backend in plain Java, which is always usable. */
    public static Backend scalar() {
        return SCALAR;
    }

    /** Returns the Vector API backend, which needs {@code --add-modules jdk.incubator.vector}. */
    public static Backend vector() {
        return VECTOR;
    }

    /** Returns a backend of your own kernels. */
    public static Backend of(Kernels kernels) {
        return new Backend(kernels.name(), () -> kernels);
    }

    /**
     * Returns {@code scalar}, {@code vector} and {@code native}, usable here or not, and then any other provider of the
     * {@link Kernels} service. The native backend needs the artifact {@code rankfit-native}.
     */
    public static List<Backend> all() {
        return Installed.ALL;
    }

    /** Returns {@link #auto} or one of {@link #all}, by name. */
    public static Backend named(String name) {
        for (Backend builtIn : List.of(AUTO, SCALAR, VECTOR, NATIVE)) {
            if (builtIn.name.equalsIgnoreCase(name)) {
                return builtIn;
            }
        }
        return Names.find(
                "backend", name, Stream.concat(Stream.of(AUTO), all().stream()).toList(), Backend::name);
    }

    /** Returns the name as asked for, such as {@code auto}; {@code kernels().name()} is the one in use. */
    public String name() {
        return name;
    }

    /** Returns whether the backend runs in this JVM. */
    public boolean isUsable() {
        return whyUnusable().isEmpty();
    }

    /** Returns the reason and the mend, if the backend does not run in this JVM. */
    public synchronized Optional<String> whyUnusable() {
        if (loaded == null && failure == null) {
            try {
                loaded = loader.get();
            } catch (IllegalStateException e) {
                failure = e.getMessage();
            }
        }
        return Optional.ofNullable(failure);
    }

    /**
     * Returns the backend's kernels.
     *
     * @throws IllegalArgumentException with the reason and the mend, if the backend is not usable
     */
    public synchronized Kernels kernels() {
        whyUnusable().ifPresent(reason -> {
            throw new IllegalArgumentException("the " + name + " backend cannot run: " + reason);
        });
        return Objects.requireNonNull(loaded);
    }

    /** Says what {@link #auto} runs on, and why on nothing faster. */
    static String explainAuto() {
        if (C.isUsable()) {
            return "the fastest that runs here";
        }
        String notVector = VECTOR.whyUnusable()
                .map(reason -> "; not vector, since " + reason)
                .orElse("");
        return "not native, since " + C.whyUnusable().orElseThrow() + notVector;
    }

    @Override
    public String toString() {
        return name;
    }

    /** A class of its own, so that the search for providers waits until their names are needed. */
    private static final class Installed {
        static final List<Backend> ALL = find();

        private static List<Backend> find() {
            List<Backend> all = new ArrayList<>(List.of(SCALAR, VECTOR, NATIVE));
            Providers.others().forEach((className, loader) -> {
                // Only a provider that loads can say its name.
                Backend backend = new Backend(className, loader);
                all.add(backend.isUsable() ? of(backend.kernels()) : backend);
            });
            return List.copyOf(all);
        }
    }
}
