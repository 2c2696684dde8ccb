/* What the dispatcher and the three paths share. */
#ifndef RANKFIT_PATHS_H
#define RANKFIT_PATHS_H

/* A processor that runs one path runs those before it. CLibrary.java lists them in the same order. */
enum rankfit_path { RANKFIT_PORTABLE, RANKFIT_AVX2, RANKFIT_AVX512 };

/* Returns the widest path that this processor and its operating system run. */
int rankfit_widest_path(void);

/* The arguments of rankfit_pair_sums. */
struct tile {
    const double *points;
    const double *charges;
    double *values;
    double *slopes;
    double *curves;
    double scale;
    int row_from, row_to;
    int col_from, col_to;
};

void rankfit_sum_portable(const struct tile *tile);
void rankfit_sum_avx2(const struct tile *tile);
void rankfit_sum_avx512(const struct tile *tile);

/* A path names its instruction set in TARGET, so that one compiler command builds them all for any processor. */
#define INLINE static inline TARGET __attribute__((always_inline))

#endif
