/** Time as a prior: each component of a panel, and each series' remainder, is a process with memory and cycles. */
@NullMarked
package org.rankfit.internal.time;

import org.jspecify.annotations.NullMarked;
