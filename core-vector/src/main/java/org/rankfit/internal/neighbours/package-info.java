/** Curved relations in a tall, narrow table: corrects a linear model's fills by what the nearest rows say. */
@NullMarked
package org.rankfit.internal.neighbours;

import org.jspecify.annotations.NullMarked;
