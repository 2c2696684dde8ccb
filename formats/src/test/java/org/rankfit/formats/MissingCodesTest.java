package org.rankfit.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rankfit.formats.Samples.DEFAULTS;
import static org.rankfit.formats.Samples.grid;
import static org.rankfit.formats.Samples.read;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissingCodesTest {
    private static final String TABLE = "a,b\n1.5,@\n@,12\n2,14\n@,11\n3,13\n-1,15\n2.5,12\n";

    @ParameterizedTest
    @ValueSource(strings = {"-999", "-9999", "9999", "99", "-99.9", "-200", "-32768"})
    void aRepeatedCodeFarOutsideTheRestIsAGap(String code) {
        Measurements data = read(TABLE.replace("@", code));
        assertThat(grid(data)).isEqualTo(grid(read(TABLE.replace("@", ""))));
        assertThat(data.warnings()).singleElement().asString().contains(code + " ", "3 times", "--keep-codes");
        assertThat(read(TABLE.replace("@", code), DEFAULTS.withCodesKept(true)).count())
                .isEqualTo(14);
    }

    @Test
    void otherWildValuesAreLeftForTheFit() {
        assertThat(read(TABLE.replace("@", "1000")).count()).isEqualTo(14);
        assertThat(read(TABLE.replaceFirst("@", "-999").replace("@", "2")).count())
                .isEqualTo(14);
    }

    @Test
    void aCodeInOneColumnMayBeAMeasurementInAnother() {
        assertThat(grid(read("grade,age\n1,99\n99,20\n2,45\n99,91\n5,33\n3,70\n4,18")))
                .isEqualTo("1 99 / ? 20 / 2 45 / ? 91 / 5 33 / 3 70 / 4 18");
        assertThat(grid(read("pay,age\n-999,1\n0,-999\n90000,2\n500,3\n7,4\n30000,5")))
                .isEqualTo("? 1 / 0 ? / 90000 2 / 500 3 / 7 4 / 30000 5");
    }

    @Test
    void codesAreFoundInTripletsAndArrays() {
        assertThat(read("row,col,value\na,x,1\na,y,-999\nb,x,2\nb,y,3\nc,x,-999\nc,y,4\nd,x,5")
                        .values())
                .containsExactly(1, 2, 3, 4, 5);
        double[] values = {1, (float) -999.9, 2, 3, (float) -999.9, 4, 5};
        byte[] array = Samples.written(".npy", file -> Writers.vector(file, values));
        assertThat(Samples.withFile(".npy", array, file -> Readers.measurements(file, DEFAULTS))
                        .values())
                .containsExactly(1, 2, 3, 4, 5);
        assertThat(Samples.<double[]>withFile(".npy", array, file -> Readers.vector(file, DEFAULTS)))
                .isEqualTo(values);
    }

    @Test
    void theUserNamesOthers() {
        ReadOptions options = DEFAULTS.withMissing(List.of("n.d.", "-1", "0,5"));
        Measurements data = read("n;a;b\nx;N.D.;-1,0\ny;2;0,50\nz;-1;3", options);
        assertThat(grid(data)).isEqualTo("? ? / 2 ? / ? 3");
        assertThat(data.warnings()).isEmpty();
    }
}
