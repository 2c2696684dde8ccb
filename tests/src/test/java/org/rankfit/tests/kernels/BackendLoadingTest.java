package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.Backend;

class BackendLoadingTest {

    private static final String PLAIN = "(plain Java|the scalar backend's Java for the rest) gives 32.0";

    /** The properties run on the usable backends, so one that failed to load would otherwise pass unseen. */
    @Test
    void everyBackendLoads() {
        boolean vectors = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
        assertThat(Backend.all()).map(Backend::name).containsExactly("scalar", "vector", "native");
        assertThat(Backend.all())
                .filteredOn(backend -> vectors || !backend.name().equals("vector"))
                .allSatisfy(backend -> assertThat(backend.whyUnusable()).isEmpty());
        boolean hasC = !Backend.named("native").kernels().description().contains("no C (");
        assertThat(Backend.auto().kernels().name()).isEqualTo(hasC ? "native" : vectors ? "vector" : "scalar");
    }

    @Test
    void withoutTheIncubatorModuleTheLibraryWorksAndSaysWhyItIsSlower() throws Exception {
        assertThat(ChildJvm.run(Report.class))
                .containsPattern(PLAIN)
                .contains("add --add-modules jdk.incubator.vector")
                .contains("the vector backend cannot run");
    }

    @ParameterizedTest
    @CsvSource({
        "-XX:-UseFMA, fused multiply-add",
        "-XX:TieredStopAtLevel=1, optimising compiler is off",
        "-XX:CompilationMode=quick-only, optimising compiler is off",
        "-XX:MaxVectorSize=8, under 128 bits",
        "-Xint, optimising compiler is off"
    })
    void fallsBackWhereVectorCodeWouldBeSlow(String flag, String reason) throws Exception {
        assertThat(ChildJvm.run(Report.class, ChildJvm.ADD_VECTORS, flag))
                .containsPattern(PLAIN)
                .contains(reason);
    }

    static final class Report {
        private Report() {}

        public static void main(String[] args) {
            double dot = Backend.auto().kernels().dot(new double[] {1, 2, 3}, 0, new double[] {4, 5, 6}, 0, 3);
            System.out.println(Backend.auto().kernels().description() + " gives " + dot);
            try {
                System.out.println(Backend.vector().kernels().description());
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
