package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The launcher in a checkout of its own, with scripts standing in for Maven and Java. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest extends Workspace {

    private static final String CHECKOUT = "my checkout/";
    private static final String SOURCE = CHECKOUT + "formats/src/main/Source.java";

    @BeforeEach
    void layOut() throws IOException {
        Files.createDirectories(folder.resolve(SOURCE).getParent());
        Files.createDirectories(folder.resolve("my tools/bin"));
        Files.createDirectories(folder.resolve("links"));
        write(SOURCE, "");
        copy("rankfit", CHECKOUT + "rankfit");
        copy("cli/src/dist/lib/start.sh", CHECKOUT + "cli/src/dist/lib/start.sh");
        Files.createSymbolicLink(folder.resolve("links/first"), Path.of("../" + CHECKOUT + "rankfit"));
        Files.createSymbolicLink(folder.resolve("second"), folder.resolve("links/first"));
        script("java", "printf '%s\\n' \"$@\"; cat; exit ${STATUS:-0}");
        script("mvn", "cat; echo built >>../builds; sleep 0.1; mkdir -p cli/target/lib; echo >cli/target/rankfit.jar");
    }

    @Test
    void passesArgumentsInputAndOptionsOnUntouched() throws Exception {
        ProcessBuilder launcher = launcher("fit", "two words", "*", "");
        launcher.environment().put("JAVA_OPTS", "-Xmx1g -XX:+UseG1GC");
        launcher.environment().put("STATUS", "2");
        Run run = runProcess(launcher, "the data\n");
        String jar =
                folder.toRealPath().resolve(CHECKOUT + "cli/target/rankfit.jar").toString();
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out().lines())
                .startsWith("@" + folder.toRealPath().resolve(CHECKOUT + "cli/src/dist/lib/jvm.options"))
                .endsWith("-Xmx1g", "-XX:+UseG1GC", "-jar", jar, "fit", "two words", "*", "", "the data")
                .containsOnlyOnce("-jar")
                .noneMatch(flag -> flag.contains("GC") && flag.contains("+Use") && !flag.contains("G1"));
        assertThat(run.err()).contains("building");
    }

    @Test
    void buildsAgainOnlyWhenASourceIsNewer() throws Exception {
        runProcess(launcher(), "").succeeded();
        assertThat(runProcess(launcher(), "").succeeded().err()).isEmpty();
        assertThat(read("builds")).hasSize(1);
        Files.setLastModifiedTime(folder.resolve(CHECKOUT + "cli/target/rankfit.jar"), FileTime.fromMillis(0));
        runProcess(launcher(), "").succeeded();
        assertThat(read("builds")).hasSize(2);
    }

    @Test
    void twoAtOnceBuildOnce() throws Exception {
        FutureTask<Run> other = new FutureTask<>(() -> runProcess(launcher(), ""));
        new Thread(other).start();
        runProcess(launcher(), "").succeeded();
        other.get().succeeded();
        assertThat(read("builds")).hasSize(1);
    }

    @Test
    void takesOverTheLockOfADeadLauncher() throws Exception {
        Process dead = new ProcessBuilder("true").start();
        dead.waitFor();
        Path target = Files.createDirectories(folder.resolve(CHECKOUT + "cli/target"));
        Files.createSymbolicLink(target.resolve("launcher.lock"), Path.of(String.valueOf(dead.pid())));
        runProcess(launcher(), "").succeeded();
        assertThat(read("builds")).hasSize(1);
    }

    @Test
    void showsAFailedBuildOnStandardError() throws Exception {
        script("mvn", "echo 'Source.java: error'; exit 1");
        Run run = runProcess(launcher(), "");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("Source.java: error", "the build failed");
    }

    @Test
    void anInstalledLauncherRecordsItsClassesOnceAndRunsWithoutACache() throws Exception {
        copy("cli/src/dist/bin/rankfit", "installed/bin/rankfit");
        copy("cli/src/dist/lib/start.sh", "installed/lib/start.sh");
        write("installed/rankfit.jar", "");
        Files.setLastModifiedTime(folder.resolve("installed/rankfit.jar"), FileTime.fromMillis(0));
        script(
                "java",
                "for a; do case $a in -Xshare:dump) dump=1 ;; *ArchiveFile=*) [ -z $dump ] || { echo >\"${a#*=}\"; echo >>recordings; } esac; done; echo \"$@\"");
        ProcessBuilder launcher = launcher().command("installed/bin/rankfit", "info");
        launcher.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        for (int run = 0; run < 2; run++) {
            assertThat(runProcess(launcher, "").succeeded().out())
                    .contains("-XX:+UseSerialGC", "-XX:SharedArchiveFile=" + folder.resolve("cache/rankfit"));
        }
        assertThat(read("recordings")).hasSize(1);

        launcher.environment().put("XDG_CACHE_HOME", folder.resolve(SOURCE).toString());
        Run uncached = runProcess(launcher, "").succeeded();
        assertThat(uncached.out()).endsWith("rankfit.jar info\n").doesNotContain("SharedArchiveFile");
        assertThat(uncached.err()).isEmpty();
    }

    private void copy(String inCheckout, String name) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.copy(Path.of("..", inCheckout), folder.resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
    }

    private ProcessBuilder launcher(String... arguments) {
        ProcessBuilder builder = new ProcessBuilder("./second").directory(folder.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("JAVA_HOME", folder.resolve("my tools").toString());
        builder.environment().put("PATH", folder.resolve("my tools/bin") + ":" + System.getenv("PATH"));
        return builder;
    }

    private void script(String name, String body) throws IOException {
        write("my tools/bin/" + name, "#!/bin/sh\n" + body + "\n");
        assertThat(folder.resolve("my tools/bin/" + name).toFile().setExecutable(true))
                .isTrue();
    }
}
