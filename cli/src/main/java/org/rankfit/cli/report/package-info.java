/** The charts and tables of a fit's page. Each stays small, however large the fit. */
@NullMarked
package org.rankfit.cli.report;

import org.jspecify.annotations.NullMarked;
