package example;

import java.nio.file.Path;
import org.rankfit.Fit;
import org.rankfit.Recovery;
import org.rankfit.formats.Measurements;
import org.rankfit.formats.ReadOptions;
import org.rankfit.formats.Readers;
import org.rankfit.formats.Writers;

/** Fills the gaps in a table's file, as docs/library.md does. */
public final class FillTable {
    private FillTable() {}

    /** Takes the file to read and the file to write. */
    public static void main(String[] args) {
        Path in = Path.of(args[0]);
        Path out = Path.of(args[1]);

        Measurements data = Readers.measurements(in, ReadOptions.defaults().withCategories(true));
        data.warnings().forEach(System.err::println);
        Fit fit = Recovery.builder().build().fit(data.problem());
        Writers.filled(out, data, fit);
    }
}
