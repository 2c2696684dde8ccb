/* Chooses a path at run time. */
#include "pair_sums.h"

#include "paths.h"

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
