/* The descent's loops over cells: the double-precision methods of CellKernels.java, which gives their formulas. */
#ifndef RANKFIT_SAMPLED_SUMS_H
#define RANKFIT_SAMPLED_SUMS_H

#include <stdbool.h>
#include <stdint.h>

/* A range of cells, each of which names one row on either side. Every array with a number for each cell covers it. */
struct sampled {
    const int32_t *first, *second;
    uint32_t first_rows, second_rows; /* that the matrices of either side have room for */
    int from, to;
    int width;
};

/* Each function checks the indices as it reads them, and returns false at the first that is out of range. */
struct sampled_sums {
    bool (*dots)(const struct sampled *cells, const double *first, const double *second, double *out);
    bool (*product)(const struct sampled *cells, const double *values, const double *second, double *first);
    bool (*gradient)(const struct sampled *cells, const double *targets, const double *first, const double *second,
                     double *residuals, double *first_out, double *second_out);
    bool (*blocks)(const struct sampled *cells, const double *weights, const double *second, double *first);
};

/* By the doubles in a vector. */
extern const struct sampled_sums rankfit_sampled_2, rankfit_sampled_4;

/* Returns the functions of a path. */
const struct sampled_sums *rankfit_sampled_sums(int path);

#endif
