package org.rankfit.spark;

import static org.apache.spark.sql.functions.col;

import java.util.Arrays;
import java.util.Objects;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.rankfit.Fit;
import org.rankfit.spark.Fields.Field;

/** What {@link Rankfit} fits. Its factors stay on the executors, until {@link #toFit} gathers them. */
public final class RankfitModel extends Model<RankfitModel> implements RankfitParams, MLWritable {
    private static final String SEEN = "seen";

    private final String uid;
    private final transient @Nullable Factors factors;

    /** Makes a model of params alone, as Spark's reader does. Use {@link Rankfit#fit} or {@link #load}. */
    public RankfitModel(String uid) {
        this(uid, null);
    }

    RankfitModel(String uid, @Nullable Factors factors) {
        this.uid = uid;
        this.factors = factors;
    }

    public static MLReader<RankfitModel> read() {
        return new MLReader<>() {
            @Override
            public RankfitModel load(String path) {
                Object saved =
                        new DefaultParamsReader<>().session(sparkSession()).load(path);
                if (!(saved instanceof RankfitModel params)) {
                    throw new IllegalArgumentException(
                            path + " holds a " + saved.getClass().getName() + ", not a RankfitModel");
                }
                return params.copyValues(
                        new RankfitModel(params.uid, ModelFiles.read(sparkSession(), path)), ParamMap.empty());
            }
        };
    }

    public static RankfitModel load(String path) {
        return read().load(path);
    }

    public RankfitModel setUserCol(String value) {
        set(userCol(), value);
        return this;
    }

    public RankfitModel setItemCol(String value) {
        set(itemCol(), value);
        return this;
    }

    public RankfitModel setPredictionCol(String value) {
        set(predictionCol(), value);
        return this;
    }

    public RankfitModel setColdStartStrategy(String value) {
        set(coldStartStrategy(), value);
        return this;
    }

    /** Returns how the fit went. */
    public RankfitSummary summary() {
        return factors().summary();
    }

    /** Returns the number of components. The features of a model of ratings have two more entries, for the offsets. */
    public int rank() {
        return factors().mean().report().rank();
    }

    /** Returns each user's {@code id} and {@code features}. Their product with an item's is the entry before any link. */
    public Dataset<Row> userFactors() {
        return factors().users().select(Factors.ID, Factors.FEATURES);
    }

    /** Returns each item's {@code id} and {@code features}. */
    public Dataset<Row> itemFactors() {
        return factors().items().select(Factors.ID, Factors.FEATURES);
    }

    /**
     * Returns the ratings that the fit does not explain: the user, the item, {@code rating}, {@code expected}, and a
     * {@code score} in standard deviations.
     */
    public Dataset<Row> outliers() {
        return factors().outliers().toDF(getUserCol(), getItemCol(), "rating", "expected", "score");
    }

    /** Returns each user with {@code recommendations}: so many items and their {@code rating}s, best first. */
    public Dataset<Row> recommendForAllUsers(int count) {
        return lists(true, seenNothing(userFactors()), count);
    }

    /** Returns each item with its best users. */
    public Dataset<Row> recommendForAllItems(int count) {
        return lists(false, seenNothing(itemFactors()), count);
    }

    /** Returns the lists of the users in a frame. An unknown one has a list only under the strategy "mean". */
    public Dataset<Row> recommendForUserSubset(Dataset<?> users, int count) {
        return lists(true, seenNothing(subset(true, users)), count);
    }

    /** As {@link #recommendForUserSubset(Dataset, int)}, without the items that each user has in a frame of pairs. */
    public Dataset<Row> recommendForUserSubset(Dataset<?> users, int count, Dataset<?> seen) {
        Dataset<Row> asking = subset(true, users);
        Field user = Fields.id(seen.schema(), "userCol", getUserCol());
        Field item = Fields.id(seen.schema(), "itemCol", getItemCol());
        Field own = Factors.id(asking);
        Dataset<Row> sets = seen.groupBy(key(user, own).as("user"))
                .agg(functions
                        .collect_set(item.ids()
                                .try_cast(Factors.id(factors().items()).type()))
                        .as(SEEN));
        return lists(
                true,
                asking.join(sets, key(own, user).equalTo(col("user")), "left").drop("user"),
                count);
    }

    /** Returns the lists of the items in a frame. */
    public Dataset<Row> recommendForItemSubset(Dataset<?> items, int count) {
        return lists(false, seenNothing(subset(false, items)), count);
    }

    /**
     * Returns the ordinary fit, whose labels are the ids as text.
     *
     * @throws IllegalArgumentException if the driver's heap cannot hold it
     */
    public Fit toFit() {
        return ModelFiles.fit(Gathering.of(factors()));
    }

    @Override
    public Dataset<Row> transform(Dataset<?> frame) {
        transformSchema(frame.schema());
        String user = uid + "_user";
        String item = uid + "_item";
        Column prediction = functions
                .udf(new Estimates(factors().mean().model()), DataTypes.DoubleType)
                .apply(col(user), col(item));
        return withFeatures(false, withFeatures(true, frame, user), item)
                .withColumn(getPredictionCol(), prediction)
                .drop(user, item);
    }

    @Override
    public StructType transformSchema(StructType schema) {
        return withPrediction(schema, this);
    }

    @Override
    public String uid() {
        return uid;
    }

    @Override
    public RankfitModel copy(ParamMap extra) {
        return copyValues(new RankfitModel(uid, factors), extra).setParent(parent());
    }

    @Override
    public MLWriter write() {
        return new MLWriter() {
            @Override
            public void saveImpl(String path) {
                new DefaultParamsWriter(RankfitModel.this)
                        .session(sparkSession())
                        .saveImpl(path);
                ModelFiles.write(factors(), sparkSession(), path);
            }
        };
    }

    static StructType withPrediction(StructType schema, RankfitParams params) {
        Fields.id(schema, "userCol", params.getUserCol());
        Fields.id(schema, "itemCol", params.getItemCol());
        String name = params.getPredictionCol();
        if (Arrays.stream(schema.fieldNames()).anyMatch(name::equalsIgnoreCase)) {
            throw new IllegalArgumentException(
                    "the frame has a column '" + name + "' already; set predictionCol to another name");
        }
        return schema.add(name, DataTypes.DoubleType);
    }

    private Factors factors() {
        return Objects.requireNonNull(factors, "the model has no factors; they do not travel with it to executors");
    }

    /** Adds a column of the users' or the items' features, with unknown ids treated as the strategy says. */
    private Dataset<Row> withFeatures(boolean ofUsers, Dataset<?> frame, String name) {
        Dataset<Row> lines = ofUsers ? factors().users() : factors().items();
        Field given = field(ofUsers, frame);
        Field own = Factors.id(lines);
        String key = name + "_key";
        Dataset<Row> joined = frame.join(
                        lines.select(
                                key(own, given).as(key), col(Factors.FEATURES).as(name)),
                        key(given, own).equalTo(col(key)),
                        getColdStartStrategy().equals("drop") ? "inner" : "left")
                .drop(key);
        return getColdStartStrategy().equals("mean")
                ? joined.withColumn(
                        name,
                        functions.coalesce(col(name), functions.lit(factors().meanFeatures(ofUsers))))
                : joined;
    }

    private Field field(boolean ofUsers, Dataset<?> frame) {
        return Fields.id(frame.schema(), ofUsers ? "userCol" : "itemCol", ofUsers ? getUserCol() : getItemCol());
    }

    /** A number meets a string as its digits. */
    private static Column key(Field id, Field other) {
        return other.isText() ? id.ids().cast(DataTypes.StringType) : id.ids();
    }

    private Dataset<Row> subset(boolean ofUsers, Dataset<?> frame) {
        Column id = field(ofUsers, frame).column();
        String features = uid + "_features";
        return withFeatures(ofUsers, frame.select(id).where(id.isNotNull()).distinct(), features)
                .where(col(features).isNotNull())
                .toDF(Factors.ID, Factors.FEATURES);
    }

    private static Dataset<Row> seenNothing(Dataset<Row> lines) {
        return lines.withColumn(SEEN, functions.lit(null));
    }

    private Dataset<Row> lists(boolean ofUsers, Dataset<Row> asking, int count) {
        Factors.Sizes sizes = factors().sizes();
        return TopLists.of(
                        asking,
                        seenNothing(ofUsers ? itemFactors() : userFactors()),
                        ofUsers ? sizes.items() : sizes.users(),
                        count,
                        new Estimates(factors().mean().model()),
                        ofUsers ? getItemCol() : getUserCol())
                .toDF(ofUsers ? getUserCol() : getItemCol(), "recommendations");
    }
}
