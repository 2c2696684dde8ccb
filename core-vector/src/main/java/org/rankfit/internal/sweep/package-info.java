/** The engine for tables: variational Bayes over the rows and the columns in turn. */
@NullMarked
package org.rankfit.internal.sweep;

import org.jspecify.annotations.NullMarked;
