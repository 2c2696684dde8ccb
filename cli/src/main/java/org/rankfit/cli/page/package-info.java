/**
 * Self-contained HTML pages with SVG charts. Every string passed in is text, never markup, and a page needs neither a
 * script nor a network. The common Java chart libraries write SVG only through LGPL or GPL code, so these are our own.
 */
@NullMarked
package org.rankfit.cli.page;

import org.jspecify.annotations.NullMarked;
