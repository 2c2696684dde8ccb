/*
 * Vectors of LANES doubles, in the notation that GCC and Clang share. The compiler fuses a * b + c where the
 * instruction set can.
 */
#include <stdint.h>

#include "paths.h"

typedef double vector __attribute__((vector_size(8 * LANES)));
typedef uint64_t vector_bits __attribute__((vector_size(8 * LANES)));
typedef double unaligned_vector __attribute__((vector_size(8 * LANES), aligned(8), may_alias));

/* Rows that are summed together. They share each column's loads and stores, and hide one another's latency. */
#define ROWS 4
#define UNROLL _Pragma("GCC unroll 32")
#define EACH_ROW UNROLL for (int row = 0; row < ROWS; row++)

INLINE int min(int a, int b) { return a < b ? a : b; }

INLINE int max(int a, int b) { return a > b ? a : b; }

/* Returns the first count entries, and zeros after them. */
INLINE vector load(const double *from, int count) {
    if (count == LANES) {
        return *(const unaligned_vector *) from;
    }
    vector loaded = {0};
    for (int lane = 0; lane < count; lane++) {
        loaded[lane] = from[lane];
    }
    return loaded;
}

/* Adds to the first count entries. */
INLINE void add(double *to, vector terms, int count) {
    if (count == LANES) {
        *(unaligned_vector *) to += terms;
        return;
    }
    for (int lane = 0; lane < count; lane++) {
        to[lane] += terms[lane];
    }
}

/* Clears the lanes outside [from, to), even those that hold an infinity. */
INLINE vector keep(vector all, int from, int to) {
    static const double NUMBERS[] = {0, 1, 2, 3, 4, 5, 6, 7};
    vector lane = load(NUMBERS, LANES);
    return (vector) ((vector_bits) all & (vector_bits) (lane >= (double) from) & (vector_bits) (lane < (double) to));
}

INLINE double sum_lanes(vector terms) {
#if LANES == 8
    return _mm512_reduce_add_pd(terms);
#elif LANES == 4
    return (terms[0] + terms[2]) + (terms[1] + terms[3]);
#else
    return terms[0] + terms[1];
#endif
}
