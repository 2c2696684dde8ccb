package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecommenderCommandTest extends Workspace {
    private static final String PLAYS = "../examples/plays.csv";
    private static final String PAIRS = "a,x\na,y\nb,x\nc,z\nc,w\nd,z\n";

    @Test
    void theTestScoresAreThoseOfTheLists() throws IOException {
        write("d.csv", "row,col\n" + PAIRS);
        write("t.csv", "row,col\nb,y\nb,nowhere\nd,w\n");
        Run fit = run("fit @d.csv --implicit --test @t.csv --json");
        assertThat(fit.number("/test/ndcg10")).isCloseTo((1 + 1 / (1 + Math.log(2) / Math.log(3))) / 2, within(1e-12));
        assertThat(fit.number("/test/precision10")).isCloseTo(0.1, within(1e-12));
        assertThat(fit.number("/test/recall10")).isCloseTo(0.75, within(1e-12));
        assertThat(fit.number("/test/unknown")).isEqualTo(1);
    }

    @Test
    void aLogGivesTheSameListsHoweverItIsSaved() throws IOException {
        List<String> clean = lists("row,col\n" + PAIRS);
        assertThat(clean).hasSize(11);
        assertThat(lists(PAIRS)).isEqualTo(clean);
        assertThat(lists("\ufeff" + PAIRS.replace(",", ";").replace("\n", "\r\n")))
                .isEqualTo(clean);
        assertThat(lists("user,item,plays\n" + PAIRS.replace("\n", ",7\n"))).isEqualTo(clean);
        assertThat(lists("user_id,item_id,timestamp\n" + PAIRS.replace("\n", ",1700000000\n")))
                .isEqualTo(clean);
        assertThat(lists("row,col\n" + PAIRS + PAIRS)).isEqualTo(clean);
    }

    @Test
    void clicksWithoutTheOptionAreToldOfIt() throws IOException {
        write("text.csv", "row,col\n" + PAIRS);
        write("ones.csv", "row,col,value\n" + PAIRS.replace("\n", ",1\n"));
        write(
                "numbers.csv",
                IntStream.range(0, 40)
                        .mapToObj(i -> i / 4 + "," + i * i % 13 + "\n")
                        .collect(Collectors.joining()));
        for (String file : List.of("text", "ones", "numbers")) {
            assertThat(run("fit @" + file + ".csv").err()).as(file).contains("--implicit");
        }
    }

    @Test
    void outputsKeepTheDatasShapeWhenFeaturesAddIds() throws IOException {
        run("fit " + PLAYS + " --implicit --col-features ../examples/songs.csv --estimate @e.csv --filled @f.csv"
                        + " --sparse @s.csv --report @r.html --factors @factors")
                .succeeded();
        assertThat(read("e.csv").get(0).split(",", -1)).hasSize(1 + 57);
        assertThat(read("factors/cols.csv")).hasSize(1 + 60);
    }

    @Test
    void badInputIsRefusedWithItsCause() throws IOException {
        write("d.csv", "row,col\n" + PAIRS);
        write("negative.csv", "row,col,value\na,x,1\na,y,-3\n");
        write("twice.csv", "id,size\nx,1\ny,2\nx,3\n");
        write("strangers.csv", "id,size\np,1\nq,2\n");
        write("sizes.csv", "id,size\nx,1\ny,2\n");
        run("fit @d.csv --implicit --model @m.npz").succeeded();
        refused("fit @negative.csv --implicit", "line 3", "negative");
        refused("fit @d.csv --implicit --col-features @twice.csv", "twice.csv", "'x' stands twice", "line 2");
        refused("fit @d.csv --implicit --col-features @strangers.csv", "strangers.csv", "no id in common");
        refused("fit @d.csv --implicit --col-features @sizes.csv --estimate @sizes.csv", "sizes.csv");
        refused("fit @d.csv --implicit --nonnegative", "cannot go with");
        refused("similar @m.npz nothing", "no column 'nothing'");
        refused("similar @m.npz a", "--rows");
        refused("best @m.npz zed", "--new");
    }

    private void refused(String commandLine, String... words) {
        Run run = run(commandLine);
        assertThat(run.status()).as(commandLine).isEqualTo(2);
        assertThat(run.err()).contains(words);
    }

    private List<String> lists(String log) throws IOException {
        write("log.csv", log);
        run("fit @log.csv --implicit --model @log.npz").succeeded();
        return run("best @log.npz --except @log.csv").lines();
    }
}
