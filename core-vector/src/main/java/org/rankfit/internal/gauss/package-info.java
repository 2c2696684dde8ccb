/** Gauss transforms on a line, exact and in linear time, and the log-density that the kernel losses build on them. */
@NullMarked
package org.rankfit.internal.gauss;

import org.jspecify.annotations.NullMarked;
