package org.rankfit.tests.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rankfit.cli.Main;

/** A reader's terminal: a scratch folder with a copy of examples/, in which a page's commands run in order. */
final class Terminal {

    private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");
    private static final Pattern FILE = Pattern.compile("[^-].*\\.[a-z]{2,}");

    private final Path folder;
    private final List<String> outputs = new ArrayList<>();

    Terminal(Path folder) throws IOException {
        this.folder = folder;
        Path examples = Files.createDirectory(folder.resolve("examples"));
        try (Stream<Path> files = Files.list(Page.ROOT.resolve("examples"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, examples.resolve(file.getFileName()));
            }
        }
    }

    static boolean canRun(String command) {
        return command.matches("(\\./rankfit|rankfit|printf|cat|head|tail) [^|]*");
    }

    /** Returns what a command prints, and fails unless it succeeds. */
    String run(String command) throws IOException, InterruptedException {
        String output = command.matches("(\\./)?rankfit .*") ? runInProcess(command) : runInShell(command);
        outputs.add(output);
        return output;
    }

    /** Returns what the page's first command printed, or its second, and so on. */
    String output(int number) {
        return outputs.get(number - 1);
    }

    List<String> read(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name));
    }

    /** A JVM cannot change its working folder, so the names of files are resolved here. */
    private String runInProcess(String command) throws IOException {
        String[] redirected = command.split(" > ", 2);
        List<String> words = WORD.matcher(redirected[0])
                .results()
                .map(word -> word.group(1) == null ? word.group() : word.group(1))
                .toList();
        List<String> arguments = new ArrayList<>();
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i);
            boolean isPath = FILE.matcher(word).matches() || words.get(i - 1).equals("--factors");
            arguments.add(isPath ? folder.resolve(word).toString() : word);
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(out, err, arguments.toArray(String[]::new));
        assertThat(status).as("%s%n%s", command, err.toString(UTF_8)).isZero();
        if (redirected.length > 1) {
            Files.write(folder.resolve(redirected[1]), out.toByteArray());
        }
        return out.toString(UTF_8);
    }

    private String runInShell(String command) throws IOException, InterruptedException {
        Process shell = new ProcessBuilder("sh", "-c", command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        shell.getOutputStream().close();
        String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assertThat(shell.waitFor()).as("%s%n%s", command, output).isZero();
        return output;
    }
}
