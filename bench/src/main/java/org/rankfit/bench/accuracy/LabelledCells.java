package org.rankfit.bench.accuracy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.rankfit.Problem;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;

/** A file of {@code row,col,value}, as it is or with its rows and columns swapped. */
record LabelledCells(Measurements data, boolean transposed) {

    record Cell(String row, String col) {}

    static LabelledCells read(Path file, boolean transposed) {
        return new LabelledCells(
                Readers.measurements(file, ReadOptions.defaults().withLayout("triplets")), transposed);
    }

    Problem problem() {
        return transposed
                ? Problem.completion(data.cols(), data.rows(), data.colIndex(), data.rowIndex(), data.values())
                        .withLabels(data.colLabels(), data.rowLabels())
                : Problem.completion(data.rows(), data.cols(), data.rowIndex(), data.colIndex(), data.values())
                        .withLabels(data.rowLabels(), data.colLabels());
    }

    List<Cell> cells() {
        return IntStream.range(0, data.count())
                .mapToObj(i -> new Cell(
                        data.rowLabels().get(data.rowIndex()[i]),
                        data.colLabels().get(data.colIndex()[i])))
                .map(cell -> transposed ? new Cell(/* row= */ cell.col, /* col= */ cell.row) : cell)
                .toList();
    }
}
