/** Reads users' files into measurements, and writes results. Start from {@link Readers} and {@link Writers}. */
@NullMarked
package org.rankfit.formats;

import org.jspecify.annotations.NullMarked;
