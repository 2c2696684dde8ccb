/* The sweep's loops over cells: the single-precision methods of CellKernels.java, which gives their formulas. */
#ifndef RANKFIT_CELL_SUMS_H
#define RANKFIT_CELL_SUMS_H

#include <stdbool.h>
#include <stdint.h>

/* Some lines, whose cells each read one entry of a table: width means, and then width variances. */
struct block {
    const float *table;
    const int32_t *start; /* lines + 1 numbers */
    const int32_t *index;
    uint32_t entries; /* of the table */
    uint32_t cells;   /* that index, and each other array with a number for each cell, has room for */
    int width;        /* a positive multiple of 8 */
    int lines;
};

/*
 * Each function checks start and index as it reads them, and returns false at the first number that is out of range.
 * So even arrays that another thread is changing cannot lead it astray.
 */
struct cell_sums {
    bool (*dots)(const struct block *block, const float *x, float *out);
    bool (*combine)(const struct block *block, const float *weights, float *out);
    bool (*moments)(const struct block *block, const float *slopes, const float *weights, float *out);
};

/* By the floats in a vector, which must divide the width. */
extern const struct cell_sums rankfit_cells_4, rankfit_cells_8, rankfit_cells_16;

/* Returns the fastest functions of a path for a width. */
const struct cell_sums *rankfit_cell_sums(int path, int width);

/* Takes the number of pairs, and checks the indices likewise. It waits on memory, so every path shares it. */
bool rankfit_gather(const float *pairs, uint32_t size, const int32_t *index, int count, float *first, float *second);

#endif
