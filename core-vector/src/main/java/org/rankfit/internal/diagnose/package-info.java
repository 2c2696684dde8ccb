/** Says what kind of point a fit is, and measures the papers' conditions there. Start from {@link Diagnosis}. */
@NullMarked
package org.rankfit.internal.diagnose;

import org.jspecify.annotations.NullMarked;
