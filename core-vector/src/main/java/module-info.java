import org.jspecify.annotations.NullMarked;

/** Low-rank matrix recovery. Start from {@link org.rankfit.Problem} and {@link org.rankfit.Recovery}. */
@NullMarked
@SuppressWarnings("module") // The native backend's module is built after this one.
module org.rankfit {
    requires java.management;
    requires jdk.management;
    requires org.apache.commons.numbers.gamma;
    requires static transitive org.jspecify;

    exports org.rankfit;
    exports org.rankfit.io;
    exports org.rankfit.spi;
    exports org.rankfit.internal.kernels to
            org.rankfit.openblas;

    uses org.rankfit.spi.Kernels;
}
