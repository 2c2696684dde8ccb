import org.jspecify.annotations.NullMarked;

/** The {@code native} backend. It has no API: ask for it with {@code Backend.named("native")}. */
@NullMarked
module org.rankfit.openblas {
    requires jdk.management;
    requires static org.bytedeco.openblas;
    requires org.rankfit;

    exports org.rankfit.openblas to
            org.rankfit;

    provides org.rankfit.spi.Kernels with
            org.rankfit.openblas.NativeKernels;
}
