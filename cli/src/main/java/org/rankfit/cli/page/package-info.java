/**
 * Self-contained HTML pages. Every string passed in is text, never markup, and a page needs no network. A chart is a
 * description, which the script of its kind, beside these classes' resources, draws with uPlot.
 */
@NullMarked
package org.rankfit.cli.page;

import org.jspecify.annotations.NullMarked;
