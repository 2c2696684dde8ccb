/* The pairwise reductions of the exact kernel loss: Kernels.gaussSums in C. */
#ifndef RANKFIT_PAIR_SUMS_H
#define RANKFIT_PAIR_SUMS_H

#include "paths.h"

/*
 * Adds what the two points of each pair give each other, for each row i and each column j > i. With k(d) = exp(-d^2)
 * and d = scale * (points[i] - points[j]), it adds charges[j] times k(d), k'(d) and k''(d) to values[i], slopes[i] and
 * curves[i], and the same with i and j exchanged. curves is NULL if it is not wanted.
 *
 * The points are finite and ascending, and pairs with k(d) below 1e-280 are left out. Whatever the numbers, no entry
 * outside the two ranges is read or written. The path must be one that runs here.
 */
void rankfit_pair_sums(int path, const double *points, double scale, int row_from, int row_to, int col_from,
                       int col_to, const double *charges, double *values, double *slopes, double *curves);

#endif
