/** What users implement or pass in: backends, operators, losses and progress callbacks. */
@NullMarked
package org.rankfit.spi;

import org.jspecify.annotations.NullMarked;
