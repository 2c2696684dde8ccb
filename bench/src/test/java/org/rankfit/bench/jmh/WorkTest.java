package org.rankfit.bench.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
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
                .filter(method -> method.getParameterCount() > 2 && !method.getName().equals("gather"))
                .map(Method::getName)
                .toList();

        assertThat(Work.KERNELS)
                .extracting(work -> work.name().replace("cells.", ""))
                .containsAll(kernels);
    }

    static Stream<Case> smallCases() {
        return Stream.concat(
                Work.KERNELS.stream().map(work -> work.at(37, "scalar")),
                Stream.of(
                                "cells.dots/450/scalar/1",
                                "cells.moments/450/scalar/1",
                                "exact/37/scalar/2",
                                "linear/6000/scalar/1",
                                "linearCauchy/300/scalar/1",
                                "forward/9/scalar/1",
                                "adjoint/9/scalar/2",
                                "sensingGradient/9/scalar/1",
                                "completionGradient/3000/scalar/2",
                                "memoryLimit/1001/none/1")
                        .map(Case::parse));
    }

    @ParameterizedTest
    @MethodSource("smallCases")
    void whatIsTimedAgreesWithItsReferenceHoweverOftenItHasRun(Case small) {
        try (Workload workload = small.open()) {
            int fingerprint = workload.fingerprint();
            workload.run();

            assertThat(workload.deviation()).isBetween(0.0, 1e-10);
            assertThat(workload.fingerprint()).isEqualTo(fingerprint);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 0.2", "NaN, Infinity"})
    void aWrongResultShowsAsADeviation(double result, double deviation) {
        double[] out = new double[1];
        Workload workload = new Workload(out, () -> out[0] = result).summing(terms -> {
            terms.add(0, 3);
            terms.add(0, -2);
        });

        assertThat(workload.deviation()).isEqualTo(deviation);
    }
}
