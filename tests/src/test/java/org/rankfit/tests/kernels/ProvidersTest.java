package org.rankfit.tests.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.Backend;
import org.rankfit.KernelLoss;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.spi.Kernels;

/** What a user is told when a backend from another jar cannot run, each time in a JVM of its own. */
class ProvidersTest {

    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "core-native|rankfit-native, add the dependency org.rankfit:rankfit-native",
        "javacpp-|openblas-, check that its jar and all its dependencies are there",
        "openblas-[0-9.-]+-[a-z], add org.bytedeco:openblas and org.bytedeco:javacpp with the classifier"
    })
    void namesTheJarThatIsMissing(String leftOut, String mend) throws Exception {
        // The command's jar goes too, since its manifest names every other.
        String classPath = Stream.of(CLASS_PATH.split(File.pathSeparator))
                .filter(entry -> !entry.endsWith("rankfit.jar") && !entry.matches(".*(" + leftOut + ").*"))
                .collect(Collectors.joining(File.pathSeparator));
        assertThat(ChildJvm.runOn(classPath, Report.class))
                .contains("scalar runs", "the native backend cannot run", mend);
    }

    /** A provider is a class, and the scalar kernels are the one at hand. */
    @Test
    void findsAUsersProviderButLoadsNothingNativeForAuto() throws Exception {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(Kernels.class.getName()), ScalarKernels.class.getName());
        String output = ChildJvm.runOn(CLASS_PATH + File.pathSeparator + folder, Report.class, "-verbose:class");
        assertThat(output.lines().filter(line -> line.contains(" runs")).map(line -> line.split(" ", 2)[0]))
                .containsExactly("auto", "scalar", "native", "scalar");
        assertThat(output.substring(0, output.indexOf("auto runs"))).doesNotContain("bytedeco.javacpp.");
    }

    /** Tries {@code auto} and then every backend. */
    static final class Report {
        private Report() {}

        public static void main(String[] args) {
            report(Backend.named("auto"));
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
