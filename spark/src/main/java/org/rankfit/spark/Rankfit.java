package org.rankfit.spark;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.ParamValidators;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.rankfit.internal.model.LossKind;
import org.rankfit.internal.model.LossSpec;
import org.rankfit.internal.model.Settings;
import org.rankfit.internal.model.SolverKind;
import org.rankfit.internal.objective.GramPenalty;
import org.rankfit.spark.Fields.Field;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * rankfit's default fit as an estimator of Spark ML. It needs no tuning: the rank, the priors and the noise are learned.
 *
 * <pre>{@code
 * RankfitModel model = new Rankfit().setUserCol("user").setItemCol("item").setRatingCol("rating").fit(frame);
 * }</pre>
 */
public final class Rankfit extends Estimator<RankfitModel> implements RankfitParams, DefaultParamsWritable {
    private static final Logger LOG = LoggerFactory.getLogger(Rankfit.class);

    /** As on one machine. The fit's own rules end it long before. */
    private static final int MOST_SWEEPS = 10_000;

    private final String uid;

    public Rankfit() {
        this(Identifiable.randomUID("rankfit"));
    }

    public Rankfit(String uid) {
        this.uid = uid;
        setDefault(userCol(), "user");
        setDefault(itemCol(), "item");
        setDefault(predictionCol(), "prediction");
        setDefault(coldStartStrategy(), "nan");
        setDefault(ratingCol(), "rating");
        setDefault(implicitPrefs(), false);
        setDefault(maxIter(), MOST_SWEEPS);
        setDefault(seed(), 0L);
    }

    public static MLReader<Rankfit> read() {
        return new DefaultParamsReader<>();
    }

    public static Rankfit load(String path) {
        return read().load(path);
    }

    /** The column of the ratings, "rating" by default. For clicks it holds counts, or is "" if each row is one click. */
    public Param<String> ratingCol() {
        return new Param<>(this, "ratingCol", "the column of the ratings or counts, or \"\" if each row is one click");
    }

    /** Whether the cells are clicks, plays or purchases, and absent ones weak negatives. */
    public BooleanParam implicitPrefs() {
        return new BooleanParam(this, "implicitPrefs", "whether the cells are clicks, and absent ones weak negatives");
    }

    /** The number of components. Unless it is set, the data show it. */
    public IntParam rank() {
        return new IntParam(this, "rank", "the number of components (>= 1); found unless set", ParamValidators.gtEq(1));
    }

    /** The most sweeps that a fit takes. */
    public IntParam maxIter() {
        return new IntParam(this, "maxIter", "the most sweeps (>= 1)", ParamValidators.gtEq(1));
    }

    /** The most blocks that the users are split into. Unless it is set, the cells and the cores decide. */
    public IntParam numBlocks() {
        return new IntParam(
                this, "numBlocks", "the most blocks of users (>= 1); chosen unless set", ParamValidators.gtEq(1));
    }

    /** The seed of the random start. */
    public LongParam seed() {
        return new LongParam(this, "seed", "the seed of the random start");
    }

    public Rankfit setUserCol(String value) {
        set(userCol(), value);
        return this;
    }

    public Rankfit setItemCol(String value) {
        set(itemCol(), value);
        return this;
    }

    public Rankfit setPredictionCol(String value) {
        set(predictionCol(), value);
        return this;
    }

    public Rankfit setColdStartStrategy(String value) {
        set(coldStartStrategy(), value);
        return this;
    }

    public Rankfit setRatingCol(String value) {
        set(ratingCol(), value);
        return this;
    }

    public Rankfit setImplicitPrefs(boolean value) {
        set(implicitPrefs(), value);
        return this;
    }

    public Rankfit setRank(int value) {
        set(rank(), value);
        return this;
    }

    public Rankfit setMaxIter(int value) {
        set(maxIter(), value);
        return this;
    }

    public Rankfit setNumBlocks(int value) {
        set(numBlocks(), value);
        return this;
    }

    public Rankfit setSeed(long value) {
        set(seed(), value);
        return this;
    }

    public String getRatingCol() {
        return getOrDefault(ratingCol());
    }

    public boolean getImplicitPrefs() {
        return (boolean) getOrDefault(implicitPrefs());
    }

    public int getRank() {
        return (int) getOrDefault(rank());
    }

    public int getMaxIter() {
        return (int) getOrDefault(maxIter());
    }

    public int getNumBlocks() {
        return (int) getOrDefault(numBlocks());
    }

    public long getSeed() {
        return (long) getOrDefault(seed());
    }

    @Override
    public String uid() {
        return uid;
    }

    @Override
    public Rankfit copy(ParamMap extra) {
        return defaultCopy(extra);
    }

    @Override
    public StructType transformSchema(StructType schema) {
        rating(schema);
        return RankfitModel.withPrediction(schema, this);
    }

    /**
     * Fits a frame, which it reads once. A row whose rating is null or NaN is a gap, and is left out.
     *
     * @throws IllegalArgumentException if a column is missing or of another type, an id is null, a rating is infinite, a
     *     count is negative, or no cell is left
     */
    @Override
    public RankfitModel fit(Dataset<?> frame) {
        StructType schema = frame.schema();
        transformSchema(schema);
        Field user = Fields.id(schema, "userCol", getUserCol());
        Field item = Fields.id(schema, "itemCol", getItemCol());
        boolean clicks = getImplicitPrefs();
        Settings settings = settings();
        try (Caches caches = new Caches()) {
            Input input = new Input(frame, user, item, rating(schema), clicks, getSeed(), caches);
            int cores = frame.sparkSession().sparkContext().defaultParallelism();
            int blocks = isSet(numBlocks()) ? getNumBlocks() : Layout.blocks(input.cells, cores);
            Layout layout = Layout.of(input, blocks, clicks, settings.rank(), caches);
            input.release();
            if (settings.rank().orElse(1) > Math.min(layout.rows, layout.cols)) {
                throw new IllegalArgumentException("the rank is " + getRank() + ", but there are only " + layout.rows
                        + " users and " + layout.cols + " items");
            }
            Fitted fitted = clicks ? ClicksFit.of(layout, settings, caches) : RatingsFit.of(layout, settings, caches);
            Factors factors = Factors.of(frame.sparkSession(), fitted, layout, input.cells, user, item);
            factors.mean().report().warnings().forEach(LOG::warn);
            return copyValues(new RankfitModel(uid, factors).setParent(this), ParamMap.empty());
        }
    }

    private @Nullable Field rating(StructType schema) {
        if (!getRatingCol().isEmpty()) {
            return Fields.number(schema, "ratingCol", getRatingCol());
        }
        if (!getImplicitPrefs()) {
            throw new IllegalArgumentException("ratingCol is empty, which only clicks allow; set implicitPrefs");
        }
        return null;
    }

    private Settings settings() {
        return new Settings(
                isSet(rank()) ? OptionalInt.of(getRank()) : OptionalInt.empty(),
                OptionalDouble.empty(),
                GramPenalty.NONE,
                LossSpec.of(LossKind.AUTO),
                SolverKind.AUTO,
                OptionalDouble.empty(),
                OptionalDouble.empty(),
                Optional.empty(),
                0,
                getSeed(),
                false,
                getMaxIter(),
                OptionalDouble.empty(),
                (stage, iteration, objective) -> {
                    LOG.info("{}: step {}, objective {}", stage, iteration, objective);
                    return true;
                });
    }
}
