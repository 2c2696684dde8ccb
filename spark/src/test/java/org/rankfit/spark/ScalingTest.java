package org.rankfit.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankfit.internal.partitions.Totals;
import scala.Option;

/** What lets a fit grow: short lineage, few caches, and traffic that follows the items which a block touches. */
class ScalingTest {

    @Test
    void lineageIsCutAndOnlyTheModelStays(@TempDir Path folder) throws IOException, TimeoutException {
        SparkContext context = Cases.spark().sparkContext();
        Dataset<Row> frame = Cases.frame(Cases.ratings(900, 500, 0.2));
        List<Integer> ancestors = new ArrayList<>();
        SparkListener listener = new SparkListener() {
            @Override
            public void onJobStart(SparkListenerJobStart job) {
                ancestors.add(job.stageIds().size());
            }
        };
        var before = context.getPersistentRDDs().keySet();
        context.listenerBus().waitUntilEmpty();
        context.addSparkListener(listener);
        context.setCheckpointDir(folder.toString());
        RankfitModel model;
        try {
            model = new Rankfit().setNumBlocks(2).fit(frame);
            context.listenerBus().waitUntilEmpty();
        } finally {
            context.checkpointDir_$eq(Option.empty());
            context.removeSparkListener(listener);
        }

        // Each sweep adds four shuffles to a lineage that is not cut.
        assertThat(ancestors).allMatch(count -> count < 3 * model.summary().iterations());
        assertThat(context.getPersistentRDDs().keySet().diff(before).size()).isEqualTo(1);
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(file -> file.getFileName().toString().startsWith("rdd-")))
                    .hasSize(1);
        }
        assertThat(model.userFactors().count()).isEqualTo(900);
    }

    /** Everybody rates item −1, and each user an item of their own. */
    @Test
    void aBlockGetsOnlyItsItemsAndSharesThePopularOne() {
        Dataset<Row> frame = Cases.frame(IntStream.range(0, 4000)
                .mapToObj(cell -> RowFactory.create(cell / 2, cell % 2 == 0 ? -1 : cell, 1.0))
                .toList());
        try (Caches caches = new Caches()) {
            Input input = new Input(
                    frame,
                    Fields.id(frame.schema(), "", "user"),
                    Fields.id(frame.schema(), "", "item"),
                    null,
                    true,
                    0,
                    caches);
            Layout layout = Layout.of(input, 4, true, OptionalInt.empty(), caches);
            Spread<float[]> counts = layout.pieces.zip(layout.homes.seatings(), (piece, seating) -> {
                float[] own = new float[seating.seats().length];
                IntStream.of(piece.col()).forEach(col -> own[seating.seats()[col]]++);
                return own;
            });

            assertThat(layout.cols).isEqualTo(2001);
            assertThat(layout.homes.add(counts).collect())
                    .hasSize(4)
                    .allSatisfy(totals -> assertThat(totals)
                            .hasSizeBetween(400, 600)
                            .containsOnly(1, 2000)
                            .containsOnlyOnce(2000));
        }
    }

    @Test
    void theAnswersOfManyBlocksAreAddedInGroups() {
        Dataset<Row> frame = Cases.frame(IntStream.range(0, 3000)
                .mapToObj(user -> RowFactory.create(user, 0, (double) user))
                .toList());
        try (Caches caches = new Caches()) {
            Input input = new Input(
                    frame,
                    Fields.id(frame.schema(), "", "user"),
                    Fields.id(frame.schema(), "", "item"),
                    Fields.number(frame.schema(), "", "rating"),
                    false,
                    0,
                    caches);
            Totals sum = input.pieces(70)
                    .map(piece -> new Totals(1, Arrays.stream(piece.values()).sum()))
                    .sum();

            assertThat(sum.values()).containsExactly(70, 2999 * 1500);
        }
    }
}
