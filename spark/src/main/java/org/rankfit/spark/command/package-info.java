/** The command behind {@code spark/run}, and the main class of the jar for {@code spark-submit}. */
@NullMarked
package org.rankfit.spark.command;

import org.jspecify.annotations.NullMarked;
