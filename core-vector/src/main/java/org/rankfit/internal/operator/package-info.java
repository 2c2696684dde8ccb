/** What was measured, a {@link Design}, and the linear {@link Operator} that predicts it from factors. */
@NullMarked
package org.rankfit.internal.operator;

import org.jspecify.annotations.NullMarked;
