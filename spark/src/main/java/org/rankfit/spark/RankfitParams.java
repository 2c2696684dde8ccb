package org.rankfit.spark;

import java.util.List;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamValidators;
import org.apache.spark.ml.param.Params;

/** The params that the estimator hands on to its model. Spark knows a param by its owner and its name. */
public interface RankfitParams extends Params {

    /** The column of the users' ids: whole numbers of any type, or strings. It is "user" by default. */
    default Param<String> userCol() {
        return new Param<>(this, "userCol", "the column of the users' ids, which are whole numbers or strings");
    }

    /** The column of the items' ids, "item" by default. */
    default Param<String> itemCol() {
        return new Param<>(this, "itemCol", "the column of the items' ids, which are whole numbers or strings");
    }

    /** The column of doubles that the model adds, "prediction" by default. */
    default Param<String> predictionCol() {
        return new Param<>(this, "predictionCol", "the column that the model adds");
    }

    /** What an unknown or null id gets: "nan" by default, "drop" to leave its row out, or "mean" for the mean id's. */
    default Param<String> coldStartStrategy() {
        return new Param<>(
                this,
                "coldStartStrategy",
                "what an unknown id gets: nan, drop, or mean for the estimate of the mean user or item",
                ParamValidators.inArray(List.of("nan", "drop", "mean")));
    }

    default String getUserCol() {
        return getOrDefault(userCol());
    }

    default String getItemCol() {
        return getOrDefault(itemCol());
    }

    default String getPredictionCol() {
        return getOrDefault(predictionCol());
    }

    default String getColdStartStrategy() {
        return getOrDefault(coldStartStrategy());
    }
}
