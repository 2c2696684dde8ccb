/** rankfit on Spark. Start from {@link org.rankfit.spark.Rankfit}. */
@NullMarked
package org.rankfit.spark;

import org.jspecify.annotations.NullMarked;
