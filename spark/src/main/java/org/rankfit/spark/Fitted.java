package org.rankfit.spark;

import java.io.Serializable;
import org.rankfit.internal.model.Outliers;
import org.rankfit.internal.model.Result;
import org.rankfit.internal.table.FittedLines;

/**
 * What a fit leaves: a result for the mean user and the mean item, and the rest in blocks.
 *
 * @param blocks have no lineage, so nothing else of the fit is kept alive
 */
record Fitted(Result mean, Spread<Block> blocks, long outliers) {

    /** A block's users and its own items. Its outliers may lie in any of the items that have ids here. */
    record Block(Ids userIds, FittedLines users, Ids itemIds, FittedLines items, Outliers outliers)
            implements Serializable {}
}
