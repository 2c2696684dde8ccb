package org.rankfit.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankfit.Fit;

class BadInputTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            (1, 1, 1), (null, 1, 2) as t(user, item, rating)       | false | the column 'user' is null in 1 row
            (1, 'a', 1), (1, null, 2) as t(user, item, rating)     | false | the column 'item' is null in 1 row
            (1.5d, 1, 1) as t(user, item, rating)                  | false | the column 'user' is null or no whole number
            (1, 1, double('inf')) as t(user, item, rating)         | false | the column 'rating' is infinite in 1 row
            (1, 1, double('nan')) as t(user, item, rating)         | false | every rating is null or NaN
            (1, 1, 1) as t(user, item, rating) where user = 2      | false | the frame is empty
            (1, 1, 1) as t(user, film, rating)                     | false | itemCol is 'item', but the frame has no such column
            (1, 1) as t(user, item)                                | false | ratingCol is 'rating', but the frame has no such column
            (1, 1, 'good') as t(user, item, rating)                | false | is of type string, but ratings must be numbers
            (date'2020-01-01', 1, 1) as t(user, item, rating)      | false | is of type date, but ids must be
            (1, 1, 1, 1) as t(user, item, rating, prediction)      | false | has a column 'prediction' already
            (1, 1, -1) as t(user, item, rating)                    | true  | the column 'rating' is negative
            (1, 1, 0) as t(user, item, rating)                     | true  | every count is 0
            """)
    void isRefusedByNameAndLeavesNoCache(String values, boolean clicks, String message) {
        var before = Cases.spark().sparkContext().getPersistentRDDs().keySet();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Rankfit().setImplicitPrefs(clicks).fit(frame(values)))
                .withMessageContaining(message);
        assertThat(Cases.spark().sparkContext().getPersistentRDDs().keySet().subsetOf(before))
                .isTrue();
    }

    @Test
    void paramsAreChecked() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Rankfit().setColdStartStrategy("zero"))
                .withMessageContaining("coldStartStrategy");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Rankfit().setRank(0))
                .withMessageContaining("rank");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Rankfit().setRank(2).fit(frame("(1, 1, 1) as t(user, item, rating)")))
                .withMessageContaining("the rank is 2");
    }

    @Test
    void aRatingThatIsNaNOrNullIsAGap() {
        Dataset<Row> sound = Cases.frame(Cases.ratings(30, 20, 0.5));
        Fit with = new Rankfit()
                .fit(sound.union(frame("(1, 99, double('nan')), (99, 1, null) as t(user, item, rating)")))
                .toFit();

        assertThat(with.leftFactor()).isEqualTo(new Rankfit().fit(sound).toFit().leftFactor());
        assertThat(with.warnings())
                .containsExactly("Rows whose rating is null or NaN are gaps, and were left out: 2 rows.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"(1, 1, 4)", "(1, 1, 4), (1, 2, 4), (2, 1, 4), (3, 3, 4)", "(1, 1, 4), (1, 2, 4.1), (1, 3, 3.9)"})
    void aFewCellsGiveAModel(String values) {
        Fit fit = new Rankfit()
                .setNumBlocks(8)
                .fit(frame(values + " as t(user, item, rating)"))
                .toFit();

        assertThat(fit.predict("1", "1")).isCloseTo(4, within(0.1));
    }

    @Test
    void aFewClicksNeedNoCounts() {
        Dataset<Row> clicks = frame("('a', 1), ('a', 2), ('a', 2), ('b', 1), ('c', 3) as t(user, item)");
        Fit fit = new Rankfit()
                .setImplicitPrefs(true)
                .setRatingCol("")
                .setNumBlocks(2)
                .fit(clicks)
                .toFit();

        assertThat(fit.predict("b", "2")).isGreaterThan(fit.predict("b", "3"));
    }

    private static Dataset<Row> frame(String values) {
        return Cases.spark().sql("select * from values " + values);
    }
}
