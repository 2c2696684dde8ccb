/* Chooses a path at run time. */
#include "paths.h"

#include "cell_sums.h"
#include "pair_sums.h"
#include "sampled_sums.h"

int rankfit_widest_path(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") ? RANKFIT_AVX512 : RANKFIT_AVX2;
    }
#endif
    return RANKFIT_PORTABLE;
}

void rankfit_pair_sums(int path, const double *points, double scale, int row_from, int row_to, int col_from,
                       int col_to, const double *charges, double *values, double *slopes, double *curves) {
    const struct tile tile = {points, charges, values, slopes, curves, scale, row_from, row_to, col_from, col_to};
    switch (path) {
#ifdef __x86_64__
    case RANKFIT_AVX512:
        rankfit_sum_avx512(&tile);
        break;
    case RANKFIT_AVX2:
        rankfit_sum_avx2(&tile);
        break;
#endif
    default:
        rankfit_sum_portable(&tile);
    }
}

const struct cell_sums *rankfit_cell_sums(__attribute__((unused)) int path, __attribute__((unused)) int width) {
#ifdef __x86_64__
    if (path >= RANKFIT_AVX2) {
        return path == RANKFIT_AVX512 && width % 16 == 0 ? &rankfit_cells_16 : &rankfit_cells_8;
    }
#endif
    return &rankfit_cells_4;
}

const struct sampled_sums *rankfit_sampled_sums(__attribute__((unused)) int path) {
#ifdef __x86_64__
    if (path >= RANKFIT_AVX2) {
        return &rankfit_sampled_4;
    }
#endif
    return &rankfit_sampled_2;
}
