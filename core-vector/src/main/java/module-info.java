import org.jspecify.annotations.NullMarked;

/** Low-rank matrix recovery. Start from {@link org.rankfit.Problem} and {@link org.rankfit.Recovery}. */
@NullMarked
module org.rankfit {
    requires ejml.core;
    requires ejml.ddense;
    requires java.management;
    requires jdk.management;
    requires org.apache.commons.numbers.gamma;
    requires static transitive org.jspecify;

    exports org.rankfit;
    exports org.rankfit.spi;

    uses org.rankfit.spi.Kernels;
}
