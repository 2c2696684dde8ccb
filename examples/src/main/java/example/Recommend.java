package example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.rankfit.Features;
import org.rankfit.Fit;
import org.rankfit.Problem;
import org.rankfit.Recovery;

/** Takes plays.csv to top lists, as docs/recommenders.md does. */
public final class Recommend {
    private Recommend() {}

    /** Runs in the folder of the examples. */
    public static void main(String[] args) throws IOException {
        List<String[]> plays = lines("plays.csv");
        List<String> users = field(plays, 0).stream().distinct().toList();
        List<String[]> catalogue = lines("songs.csv");
        List<String> songs = field(catalogue, 0);
        List<String> genres = field(catalogue, 1);
        double[] years =
                field(catalogue, 2).stream().mapToDouble(Double::parseDouble).toArray();
        int[] userIndex = field(plays, 0).stream().mapToInt(users::indexOf).toArray();
        int[] songIndex = field(plays, 1).stream().mapToInt(songs::indexOf).toArray();
        double[] counts = new double[plays.size()];
        Arrays.fill(counts, 1);
        List<Set<Integer>> played = users.stream()
                .map(user -> plays.stream()
                        .filter(play -> play[0].equals(user))
                        .map(play -> songs.indexOf(play[1]))
                        .collect(Collectors.toSet()))
                .toList();

        Problem problem = Problem.completion(users.size(), songs.size(), userIndex, songIndex, counts)
                .withLabels(users, songs)
                .asImplicit()
                .withColFeatures(Features.of(songs).withCategory(genres).withNumbers(years));
        Fit fit = Recovery.builder().build().fit(problem);

        int ann = users.indexOf("ann");
        int[] forAnn = fit.bestCols(ann, 3, song -> !played.get(ann).contains(song));
        int[][] forMany = fit.bestCols(
                new int[] {0, 1, 2}, 3, user -> song -> !played.get(user).contains(song), 2);
        int[] alike = fit.similarCols().nearest(songs.indexOf("folk-03"), 3);

        double[] newcomer = new double[fit.cols()];
        newcomer[songs.indexOf("metal-02")] = 1;
        int[] forNewcomer = fit.estimateRow(newcomer).bestCols(3, song -> newcomer[song] == 0);

        for (int[] list : List.of(forAnn, forMany[1], alike, forNewcomer)) {
            System.out.println(Arrays.stream(list).mapToObj(songs::get).toList());
        }
    }

    private static List<String[]> lines(String file) throws IOException {
        return Files.readAllLines(Path.of(file)).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
    }

    private static List<String> field(List<String[]> lines, int field) {
        return lines.stream().map(line -> line[field]).toList();
    }
}
