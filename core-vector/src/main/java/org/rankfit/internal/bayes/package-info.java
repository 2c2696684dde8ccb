/** Variational Bayes for a table with offsets: beliefs about each row, their learned priors, and the likelihoods. */
@NullMarked
package org.rankfit.internal.bayes;

import org.jspecify.annotations.NullMarked;
