package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class StartsAnywhereTest extends Installation {

    private static final String NO_C = "-Dorg.rankfit.native.instructions=none";
    private static final String FIT = " rankfit fit t.csv --json" + EXACT;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "_JAVA_OPTIONS='-XX:+UseParallelGC -XX:MaxRAMPercentage=10'",
                "JAVA_TOOL_OPTIONS='-XX:+UseParallelGC -XX:MaxRAMPercentage=10'",
                "JDK_JAVA_OPTIONS=@flags"
            })
    void theUsersCollectorAndHeapWin(String setting) throws Exception {
        write("flags", "# The host's flags\n-XX:+UseParallelGC\n-XX:MaxRAMPercentage=10\n");
        Run run = sh(setting + " JAVA_OPTS=-XX:+PrintFlagsFinal rankfit --version")
                .succeeded();
        assertThat(run.out() + run.err())
                .containsPattern("UseParallelGC += true")
                .containsPattern("MaxRAMPercentage += 10\\.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"LANG=xx_XX.UTF-8", "LANG=C.UTF-8 LC_TIME=xx_XX.UTF-8", "LC_ALL=C"})
    void opensANameBeyondAsciiInAnyLocale(String locale) throws Exception {
        Run run = sh("name=$(printf 'caf\\303\\251.csv'); cp t.csv $name; " + locale + " rankfit fit $name --json"
                + EXACT + "; status=$?; rm $name; exit $status");
        assertThat(run.number("/measurements")).isEqualTo(8);
    }

    @Test
    void narrowVectorsFallBackWithOneLine() throws Exception {
        assertFellBack(sh("JAVA_OPTS='-XX:MaxVectorSize=8 " + NO_C + "'" + FIT), "128 bits");
    }

    /** The stand-in refuses the module as a runtime without it does, and has a release file or, as a wrapper, none. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aJavaWithoutTheVectorApiFallsBackWithOneLine(boolean hasRelease) throws Exception {
        Files.createDirectories(folder.resolve("jre/bin"));
        write(
                "jre/bin/java",
                "#!/bin/sh\ncase $* in *jdk.incubator.vector*) exit 1 ;; esac\nexec '" + System.getProperty("java.home")
                        + "/bin/java' \"$@\"\n");
        if (hasRelease) {
            write("jre/release", "JAVA_VERSION=\"17.0.2\"\nMODULES=\"java.base java.management jdk.management\"\n");
        }
        assertFellBack(sh("chmod +x jre/bin/java; JAVA_HOME=jre JAVA_OPTS=" + NO_C + FIT), "jdk.incubator.vector");
    }

    @Test
    void aJavaThatIsTooOldIsNamed() throws Exception {
        Files.createDirectories(folder.resolve("jre/bin"));
        write("jre/bin/java", "");
        write("jre/release", "JAVA_VERSION=\"11.0.2\"\n");
        Run run = sh("chmod +x jre/bin/java; JAVA_HOME=jre" + FIT);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("11.0.2", "17 or later");
    }

    private static void assertFellBack(Run run, String reason) {
        assertThat(run.json()).containsEntry("/backend", "scalar");
        assertThat(run.err().lines().filter(line -> line.contains("scalar")))
                .singleElement()
                .asString()
                .contains(reason);
    }
}
