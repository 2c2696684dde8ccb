import org.jspecify.annotations.NullMarked;

/** The {@code native} backend. It exports nothing: ask for it with {@code Backend.named("native")}. */
@NullMarked
module org.rankfit.openblas {
    requires jdk.management;
    requires org.bytedeco.openblas;
    requires org.rankfit;

    provides org.rankfit.spi.Kernels with
            org.rankfit.openblas.NativeKernels;
}
