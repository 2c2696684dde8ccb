/** The two kinds of {@link Fitted} model, a minimum and a posterior's mean, and the offsets and scales around them. */
@NullMarked
package org.rankfit.internal.family;

import org.jspecify.annotations.NullMarked;
