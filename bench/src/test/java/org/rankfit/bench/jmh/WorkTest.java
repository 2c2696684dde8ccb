package org.rankfit.bench.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankfit.spi.CellKernels;
import org.rankfit.spi.Kernels;

class WorkTest {

    @Test
    void everyKernelIsInTheSuite() {
        List<String> kernels = Stream.of(Kernels.class, CellKernels.class)
                .flatMap(type -> Arrays.stream(type.getMethods()))
                .filter(method -> method.getParameterCount() > 2)
                .map(Method::getName)
                .toList();

        assertThat(Work.LOOPS)
                .extracting(work -> work.name().replaceFirst(":.*", ""))
                .containsAll(kernels);
    }

    static Stream<Case> smallCases() {
        return Stream.of(
                        Work.join(Work.KERNELS, Work.DESCENT_KERNELS).stream().map(work -> work.at(37, "scalar")),
                        Work.SWEEP_KERNELS.stream().map(work -> work.at(2000, "auto")),
                        Stream.of(
                                        "exact/37/scalar/2",
                                        "linear/6000/scalar/1",
                                        "linearCauchy/300/scalar/1",
                                        "forward/9/scalar/1",
                                        "adjoint/9/scalar/2",
                                        "sensingGradient/9/scalar/1",
                                        "completionGradient/3000/scalar/2",
                                        "topLists/150/scalar/2",
                                        "predict/100/none/1",
                                        "readLimit/500000/none/1")
                                .map(Case::parse))
                .flatMap(cases -> cases);
    }

    @ParameterizedTest
    @MethodSource("smallCases")
    void whatIsTimedAgreesWithItsReferenceHoweverOftenItHasRun(Case small) {
        try (Workload workload = small.open()) {
            int fingerprint = workload.audit().fingerprint();
            workload.run();
            Workload.Findings later = workload.audit();

            assertThat(later.deviation()).isBetween(0.0, 1e-10);
            assertThat(later.fingerprint()).isEqualTo(fingerprint);
        }
    }

    @Test
    void eachCallOfASweepTakesTheFitFurther() {
        try (Workload workload = Case.parse("sweep:16/50000/scalar/1").open()) {
            double first = workload.run()[0];
            double second = workload.run()[0];

            assertThat(workload.run()[0]).isLessThan(second);
            assertThat(second).isLessThan(first);
        }
    }

    @Test
    void aCallReadsEveryEntryOfItsTableEquallyOften() {
        int[] indices = new Inputs().rounds(300, 100);

        assertThat(Arrays.copyOfRange(indices, 100, 200))
                .containsExactlyInAnyOrder(IntStream.range(0, 100).toArray())
                .isNotEqualTo(Arrays.copyOf(indices, 100));
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 0.2", "NaN, Infinity"})
    void aWrongResultShowsAsADeviation(double result, double deviation) {
        double[] out = new double[1];
        Workload workload = new Workload(out, () -> out[0] = result).summing(terms -> {
            terms.add(0, 3);
            terms.add(0, -2);
        });

        assertThat(workload.audit().deviation()).isEqualTo(deviation);
    }
}
