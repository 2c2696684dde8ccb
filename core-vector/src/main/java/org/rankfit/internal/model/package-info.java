/** What goes into a fit and what comes out: {@link Data} and {@link Settings}, and the parts of a {@link Result}. */
@NullMarked
package org.rankfit.internal.model;

import org.jspecify.annotations.NullMarked;
