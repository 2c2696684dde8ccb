package org.rankfit.tests.command;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.rankfit.cli.Main;

/** The archive's launcher with the real Java, on a jar that names the tests' class path. */
abstract class Installation extends Workspace {

    @BeforeEach
    void install() throws IOException {
        for (String file : List.of("bin/rankfit", "lib/start.sh", "lib/jvm.options")) {
            Path copy = folder.resolve("installed").resolve(file);
            Files.createDirectories(copy.getParent());
            Files.copy(Path.of("../cli/src/dist", file), copy, StandardCopyOption.COPY_ATTRIBUTES);
        }
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
        attributes.put(
                Attributes.Name.CLASS_PATH,
                Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> Path.of(entry).toUri().toString())
                        .collect(Collectors.joining(" ")));
        new JarOutputStream(Files.newOutputStream(folder.resolve("installed/rankfit.jar")), manifest).close();
        write("t.csv", TABLE);
    }

    /** Prepares a line of the shell, in which {@code rankfit} is the launcher. */
    ProcessBuilder shell(String line) {
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", line).directory(folder.toFile());
        builder.environment().keySet().removeIf(name -> name.matches(".*JAVA.*|LC_.*|LANG"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("PATH", folder.resolve("installed/bin") + ":" + System.getenv("PATH"));
        // No folder can be made under a file, which saves the time of recording classes.
        builder.environment().put("XDG_CACHE_HOME", folder.resolve("t.csv").toString());
        return builder;
    }

    Run sh(String line) throws IOException, InterruptedException {
        return runProcess(shell(line), "");
    }
}
