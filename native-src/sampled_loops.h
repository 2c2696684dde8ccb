/* The functions of sampled_sums.h on the vectors of lanes.h, under the name SAMPLED_SUMS. */
#include <stddef.h>

#include "sampled_sums.h"

/* A loop over a short row costs more to set up than to run, so the usual widths are compiled apart. */
#define BY_WIDTH(loop, ...)                                                                                            \
    (cells->width == 4    ? loop(*cells, 4, __VA_ARGS__)                                                               \
     : cells->width == 8  ? loop(*cells, 8, __VA_ARGS__)                                                               \
     : cells->width == 12 ? loop(*cells, 12, __VA_ARGS__)                                                              \
                          : loop(*cells, cells->width, __VA_ARGS__))

#define STRIP 4
#define EACH_OF_STRIP(count) UNROLL for (int v = 0; v < (count); v++)

/* Reads a cell's two rows once, and returns whether they are in range. */
INLINE bool rows_of(const struct sampled *cells, int cell, size_t *first, size_t *second) {
    *first = (uint32_t) ((const volatile int32_t *) cells->first)[cell];
    *second = (uint32_t) ((const volatile int32_t *) cells->second)[cell];
    return *first < cells->first_rows && *second < cells->second_rows;
}

/* Two sums keep the additions of a long row from waiting on each other. */
INLINE double dot_rows(const double *x, const double *y, int length) {
    vector even = {0}, odd = {0};
    int c = 0;
    for (; c <= length - 2 * LANES; c += 2 * LANES) {
        even += load(x + c, LANES) * load(y + c, LANES);
        odd += load(x + c + LANES, LANES) * load(y + c + LANES, LANES);
    }
    if (c <= length - LANES) {
        even += load(x + c, LANES) * load(y + c, LANES);
        c += LANES;
    }
    double sum = sum_lanes(even + odd);
    for (; c < length; c++) {
        sum += x[c] * y[c];
    }
    return sum;
}

INLINE void add_row(double alpha, const double *x, double *y, int length) {
    int c = 0;
    _Pragma("GCC unroll 3") for (; c <= length - LANES; c += LANES) { add(y + c, alpha * load(x + c, LANES), LANES); }
    for (; c < length; c++) {
        y[c] += alpha * x[c];
    }
}

INLINE bool dots_loop(const struct sampled cells, int width, const double *first, const double *second, double *out) {
    size_t i, j;
    for (int cell = cells.from; cell < cells.to; cell++) {
        if (!rows_of(&cells, cell, &i, &j)) {
            return false;
        }
        out[cell] = dot_rows(first + i * width, second + j * width, width);
    }
    return true;
}

/* Adds a run of cells to some vectors of their one row, which stay in registers meanwhile. */
INLINE bool add_run(const struct sampled *cells, int from, int to, int width, int vectors, const double *values,
                    const double *second, double *row) {
    vector sums[STRIP] = {{0}};
    size_t i, j;
    for (int cell = from; cell < to; cell++) {
        if (!rows_of(cells, cell, &i, &j)) {
            return false;
        }
        EACH_OF_STRIP(vectors) sums[v] += values[cell] * load(second + j * width + v * LANES, LANES);
    }
    EACH_OF_STRIP(vectors) add(row + v * LANES, sums[v], LANES);
    return true;
}

INLINE bool product_loop(const struct sampled cells, int width, const double *values, const double *second,
                         double *first) {
    size_t i, j, same;
    for (int from = cells.from, to; from < cells.to; from = to) {
        bool sound = rows_of(&cells, from, &i, &j);
        for (to = from + 1; to < cells.to && cells.first[to] == cells.first[from];) {
            to++;
        }
        int c = 0;
        for (int left; sound && (left = (width - c) / LANES) > 0; c += min(left, STRIP) * LANES) {
            double *row = first + i * width + c;
            sound = left >= STRIP ? add_run(&cells, from, to, width, STRIP, values, second + c, row)
                    : left == 3   ? add_run(&cells, from, to, width, 3, values, second + c, row)
                    : left == 2   ? add_run(&cells, from, to, width, 2, values, second + c, row)
                                  : add_run(&cells, from, to, width, 1, values, second + c, row);
        }
        for (int cell = from; sound && c < width && cell < to && (sound = rows_of(&cells, cell, &same, &j)); cell++) {
            add_row(values[cell], second + j * width + c, first + i * width + c, width - c);
        }
        if (!sound) {
            return false;
        }
    }
    return true;
}

INLINE bool gradient_loop(const struct sampled cells, int width, const double *targets, const double *first,
                          const double *second, double *residuals, double *first_out, double *second_out) {
    size_t i, j;
    for (int cell = cells.from; cell < cells.to; cell++) {
        if (!rows_of(&cells, cell, &i, &j)) {
            return false;
        }
        double residual = dot_rows(first + i * width, second + j * width, width) - targets[cell];
        residuals[cell] = residual;
        add_row(residual, second + j * width, first_out + i * width, width);
        add_row(residual, first + i * width, second_out + j * width, width);
    }
    return true;
}

/* Each row of a triangle is filled up to whole vectors, where the block has room for that. */
INLINE bool blocks_loop(const struct sampled cells, int width, const double *weights, const double *second,
                        double *first) {
    size_t i, j;
    for (int cell = cells.from; cell < cells.to; cell++) {
        if (!rows_of(&cells, cell, &i, &j)) {
            return false;
        }
        const double *source = second + j * width, weight = weights[cell];
        _Pragma("GCC unroll 4") for (int a = 0; a < width; a++) {
            add_row(weight * source[a], source, first + (i * width + a) * width, min((a / LANES + 1) * LANES, width));
        }
    }
    return true;
}

static TARGET bool sampled_dots(const struct sampled *cells, const double *first, const double *second, double *out) {
    return BY_WIDTH(dots_loop, first, second, out);
}

static TARGET bool sampled_product(const struct sampled *cells, const double *values, const double *second,
                                   double *first) {
    return BY_WIDTH(product_loop, values, second, first);
}

static TARGET bool sampled_gradient(const struct sampled *cells, const double *targets, const double *first,
                                    const double *second, double *residuals, double *first_out, double *second_out) {
    return BY_WIDTH(gradient_loop, targets, first, second, residuals, first_out, second_out);
}

static TARGET bool sampled_blocks(const struct sampled *cells, const double *weights, const double *second,
                                  double *first) {
    return BY_WIDTH(blocks_loop, weights, second, first);
}

const struct sampled_sums SAMPLED_SUMS = {sampled_dots, sampled_product, sampled_gradient, sampled_blocks};
