package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankfit.Backend;
import org.rankfit.KernelLoss;
import org.rankfit.Problem;
import org.rankfit.Recovery;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.spi.Kernels;

/** What a user is told when a backend from another jar cannot run, each time in a JVM of its own. */
class ProvidersTest {

    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    @Test
    void withoutItsJarTheNativeBackendIsRefusedByNameAndPassedOverByAuto() throws Exception {
        assertThat(ChildJvm.runOn(without("core-native|rankfit-native"), Report.class))
                .contains(
                        "scalar runs",
                        "the native backend cannot run: its jar was not found; add the dependency org.rankfit:rankfit-native")
                .containsPattern("chose scalar: not native, since its jar was not found.*; not vector, since");
    }

    @ParameterizedTest
    @ValueSource(strings = {"javacpp-|openblas-", "openblas-[0-9.-]+-[a-z]"})
    void theCLoadsWithoutOpenBlas(String leftOut) throws Exception {
        assumeTrue(hasC(), "the C was not built");
        assertThat(ChildJvm.runOn(without(leftOut), Report.class))
                .contains("chose native")
                .containsPattern("native runs.*no OpenBLAS .*add org.bytedeco:openblas.*for cells and pair sums");
    }

    @Test
    void aLibraryThatCannotBeUnpackedIsRefusedByNameAndPassedOverByAuto() throws Exception {
        assumeTrue(hasC(), "the C was not built");
        Path file = Files.writeString(folder.resolve("file"), "no folder");
        assertThat(ChildJvm.run(Report.class, "-Dorg.bytedeco.javacpp.cachedir=" + file))
                .contains("chose scalar: not native, since the C did not load")
                .containsPattern("the native backend cannot run: the C did not load .*cachedir=FOLDER");
    }

    private static boolean hasC() {
        return Backend.auto().kernels().name().equals("native");
    }

    /** The command's jar goes too, since its manifest names every other. */
    private static String without(String jars) {
        return Stream.of(CLASS_PATH.split(File.pathSeparator))
                .filter(entry -> !entry.endsWith("rankfit.jar") && !entry.matches(".*(" + jars + ").*"))
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** A provider is a class, and the scalar kernels are the one at hand. */
    @Test
    void findsAUsersProviderButLoadsNoOpenBlasForAuto() throws Exception {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(Kernels.class.getName()), ScalarKernels.class.getName());
        String output = ChildJvm.runOn(CLASS_PATH + File.pathSeparator + folder, Report.class, "-verbose:class");
        assertThat(output.lines().filter(line -> line.contains(" runs, and")).map(line -> line.split(" ", 2)[0]))
                .containsExactly("auto", "scalar", "native", "scalar");
        assertThat(output.substring(0, output.indexOf("auto runs"))).doesNotContain("bytedeco.javacpp.");
    }

    /** Tries {@code auto} and then every backend. */
    static final class Report {
        private Report() {}

        public static void main(String[] args) {
            report(Backend.named("auto"));
            Recovery.builder().build().fit(Problem.table(new double[][] {{1, 2}, {2, 4}})).choices().stream()
                    .filter(choice -> choice.name().equals("backend"))
                    .forEach(choice -> System.out.println("chose " + choice.used() + ": " + choice.reason()));
            Backend.all().forEach(Report::report);
        }

        private static void report(Backend backend) {
            try {
                double loss = KernelLoss.exact(1).withBackend(backend).evaluate(new double[] {0, 1});
                System.out.println(backend + " runs, and gives " + loss + " with "
                        + backend.kernels().description());
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
