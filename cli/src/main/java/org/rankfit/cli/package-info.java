/** The {@code rankfit} command: one class for each subcommand, group of options and kind of output. */
@NullMarked
package org.rankfit.cli;

import org.jspecify.annotations.NullMarked;
