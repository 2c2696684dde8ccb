/** How a measurement depends on its cell: one class for each kind of value, and the noise's scale and shape. */
@NullMarked
package org.rankfit.internal.likelihood;

import org.jspecify.annotations.NullMarked;
