package org.rankfit.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.rankfit.Fit;
import org.rankfit.Similarities;
import org.rankfit.formats.CsvRows;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "similar",
        description = "Print the columns, or the rows, that are most like some others, as CSV: id,other,similarity.",
        footer = "  rankfit similar model.npz 'Toy Story' --top 5")
final class SimilarCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A file that 'rankfit fit --model' wrote.")
    private Path model;

    @Parameters(
            index = "1..*",
            paramLabel = "ID",
            description = "Column ids, or row ids with --rows. The default is all.")
    private List<String> ids = new ArrayList<>();

    @Option(names = "--rows", description = "Compare rows, not columns.")
    private boolean ofRows;

    @Mixin
    private ListOptions lists = new ListOptions();

    private final Console console;

    SimilarCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        lists.check();
        Fit fit = ModelFiles.load(model);
        List<String> labels = ofRows ? fit.rowLabels() : fit.colLabels();
        Similarities similarities = ofRows ? fit.similarRows() : fit.similarCols();
        int[] asked = ids.isEmpty()
                ? IntStream.range(0, labels.size()).filter(similarities::knows).toArray()
                : ListOptions.indicesOf(ids, labels, id -> refusal(id, labels, fit));
        CsvRows csv = CsvRows.printing(console.dataWriter()).header("id", "other", "similarity");
        lists.inBlocks(asked, labels.size(), block -> {
            int[][] nearest = similarities.nearest(block, lists.top, lists.threads);
            for (int i = 0; i < block.length; i++) {
                for (int other : nearest[i]) {
                    csv.label(console.label(labels.get(block[i]))).label(console.label(labels.get(other)));
                    csv.number(similarities.between(block[i], other)).endRow();
                }
            }
        });
        csv.flush();
        return ExitCode.OK;
    }

    private String refusal(String id, List<String> labels, Fit fit) {
        boolean ofOtherSide = (ofRows ? fit.colLabels() : fit.rowLabels()).contains(id);
        return model + " has no " + (ofRows ? "row" : "column") + " '" + id + "'; "
                + (!ofOtherSide
                        ? "its first is '" + labels.get(0) + "'"
                        : ofRows ? "it is a column, so drop --rows" : "it is a row, so give --rows");
    }
}
