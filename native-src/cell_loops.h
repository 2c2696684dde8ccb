/* The functions of cell_sums.h on vectors of FLOATS floats, under the name CELL_SUMS. */
#include <stddef.h>

#include "cell_sums.h"
#include "paths.h"

typedef float floats __attribute__((vector_size(4 * FLOATS), aligned(4), may_alias));
typedef float four __attribute__((vector_size(16), aligned(4), may_alias));

/* These pick from two vectors within each group of four lanes, which every instruction set does in one step. */
#define PICK(first, group) first + 4 * group, first + 4 * group + 2, FLOATS + first + 4 * group, FLOATS + first + 4 * group + 2
#if FLOATS == 16
#define PICKS(first) PICK(first, 0), PICK(first, 1), PICK(first, 2), PICK(first, 3)
#elif FLOATS == 8
#define PICKS(first) PICK(first, 0), PICK(first, 1)
#else
#define PICKS(first) PICK(first, 0)
#endif
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
typedef int32_t picks __attribute__((vector_size(4 * FLOATS)));
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (picks) {__VA_ARGS__})
#endif

/* Vectors of a line that are summed in one pass over its cells. Their three sums each still fit in the registers. */
#define PASS (FLOATS == 16 ? 2 : 4)

/* The dot products before have brought the means near, so the moments ask only for the variances, so many cells early. */
#define AHEAD 24

#define EACH_VECTOR(count) _Pragma("GCC unroll 4") for (int v = 0; v < (count); v++)
#define EACH_OF_FOUR _Pragma("GCC unroll 4") for (uint32_t c = 0; c < 4; c++)

INLINE floats at(const float *from, int vector) { return *(const floats *) (from + FLOATS * vector); }

INLINE void put(float *to, int vector, floats values) { *(floats *) (to + FLOATS * vector) = values; }

/* Asks for a float to be brought near. Any address is safe to ask for. */
INLINE void fetch(const float *array, size_t at) { __builtin_prefetch((const void *) ((uintptr_t) array + at * sizeof(float))); }

INLINE floats add_neighbours(floats a, floats b) { return SHUFFLE(a, b, PICKS(0)) + SHUFFLE(a, b, PICKS(1)); }

/* Returns the sum of the lanes of each of four vectors, in a quarter of the steps that four separate sums take. */
INLINE four sum_four(const floats terms[4]) {
    union {
        floats all;
        four groups[FLOATS / 4];
    } sums = {add_neighbours(add_neighbours(terms[0], terms[1]), add_neighbours(terms[2], terms[3]))};
#if FLOATS == 16
    return (sums.groups[0] + sums.groups[2]) + (sums.groups[1] + sums.groups[3]);
#elif FLOATS == 8
    return sums.groups[0] + sums.groups[1];
#else
    return sums.groups[0];
#endif
}

/* Reads a line's bounds once, and returns whether they are in range. */
INLINE bool bounds(const struct block *block, int line, uint32_t *from, uint32_t *to) {
    *from = (uint32_t) ((const volatile int32_t *) block->start)[line];
    *to = (uint32_t) ((const volatile int32_t *) block->start)[line + 1];
    return *from <= *to && *to <= block->cells;
}

/* Likewise for a cell's entry. */
INLINE bool entry(const struct block *block, int width, uint32_t cell, const float **means) {
    uint32_t index = (uint32_t) ((const volatile int32_t *) block->index)[cell];
    *means = block->table + 2 * (size_t) width * (index < block->entries ? index : 0);
    return index < block->entries;
}

/* The dot products of four cells, of which those beyond the last repeat it. */
INLINE bool four_dots(const struct block *block, int width, uint32_t first, uint32_t last, const float *x, four *out) {
    const float *means[4];
    floats terms[4];
    EACH_OF_FOUR {
        if (!entry(block, width, first + c < last ? first + c : last, &means[c])) {
            return false;
        }
        terms[c] = at(means[c], 0) * at(x, 0);
    }
    _Pragma("GCC unroll 4") for (int v = 1; v < width / FLOATS; v++) {
        EACH_OF_FOUR terms[c] += at(means[c], v) * at(x, v);
    }
    *out = sum_four(terms);
    return true;
}

INLINE bool dots_of_width(const struct block block, int width, const float *restrict x, float *restrict out) {
    for (int line = 0; line < block.lines; line++, x += width) {
        uint32_t cell, end;
        if (!bounds(&block, line, &cell, &end)) {
            return false;
        }
        for (; cell + 4 <= end; cell += 4) {
            if (!four_dots(&block, width, cell, UINT32_MAX, x, (four *) (out + cell))) {
                return false;
            }
        }
        four rest;
        if (cell < end && !four_dots(&block, width, cell, end - 1, x, &rest)) {
            return false;
        }
        for (int c = 0; cell < end; c++, cell++) {
            out[cell] = rest[c];
        }
    }
    return true;
}

/* The usual widths are compiled apart, so that a line's vectors stay in registers. */
static TARGET bool dots(const struct block *block, const float *x, float *out) {
    switch (block->width) {
    case 16:
        return dots_of_width(*block, 16, x, out);
    case 32:
        return dots_of_width(*block, 32, x, out);
    default:
        return dots_of_width(*block, block->width, x, out);
    }
}

/* Sums some vectors of a line's cells from a lane on: by the slopes, and if there are weights, their moments too. */
INLINE bool sum_pass(const struct block block, uint32_t from, uint32_t to, int lane, int vectors, const float *slopes,
                     bool weighted, const float *weights, float *out) {
    const int width = block.width;
    floats pulls[PASS] = {0}, squares[PASS] = {0}, variances[PASS] = {0};
    for (uint32_t cell = from; cell < to; cell++) {
        const float *means;
        if (!entry(&block, width, cell, &means)) {
            return false;
        }
        if (weighted && cell + AHEAD < block.cells) {
            size_t later = 2 * (size_t) width * (uint32_t) block.index[cell + AHEAD] + width + lane;
            EACH_VECTOR((vectors * FLOATS + 15) / 16) fetch(block.table, later + 16 * v);
        }
        EACH_VECTOR(vectors) {
            floats mean = at(means + lane, v);
            pulls[v] += slopes[cell] * mean;
            if (weighted) {
                squares[v] += weights[cell] * (mean * mean);
                variances[v] += weights[cell] * at(means + width + lane, v);
            }
        }
    }
    EACH_VECTOR(vectors) {
        put(out + lane, v, pulls[v]);
        if (weighted) {
            put(out + width + lane, v, squares[v]);
            put(out + 2 * (size_t) width + lane, v, variances[v]);
        }
    }
    return true;
}

INLINE bool sum_lines(const struct block *block, const float *slopes, bool weighted, const float *weights, float *out) {
    for (int line = 0; line < block->lines; line++, out += (weighted ? 3 : 1) * (size_t) block->width) {
        uint32_t from, to;
        bool sound = bounds(block, line, &from, &to);
        for (int lane = 0, left; sound && (left = (block->width - lane) / FLOATS) > 0;) {
            int vectors = left >= PASS ? PASS : left >= 2 ? 2 : 1;
            sound = vectors == PASS ? sum_pass(*block, from, to, lane, PASS, slopes, weighted, weights, out)
                    : vectors == 2  ? sum_pass(*block, from, to, lane, 2, slopes, weighted, weights, out)
                                    : sum_pass(*block, from, to, lane, 1, slopes, weighted, weights, out);
            lane += vectors * FLOATS;
        }
        if (!sound) {
            return false;
        }
    }
    return true;
}

static TARGET bool combine(const struct block *block, const float *weights, float *out) {
    return sum_lines(block, weights, false, NULL, out);
}

static TARGET bool moments(const struct block *block, const float *slopes, const float *weights, float *out) {
    return sum_lines(block, slopes, true, weights, out);
}

const struct cell_sums CELL_SUMS = {dots, combine, moments};
