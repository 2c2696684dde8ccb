/* AVX2 with fused multiply-add: four lanes. */
#include "paths.h"

#ifdef __x86_64__
#define TARGET __attribute__((target("avx2,fma")))
#define LANES 4

#include "lanes.h"
#include "power_of_two.h"
#include "sum_tile.h"

TARGET void rankfit_sum_avx2(const struct tile *tile) { sum_tile(tile); }
#endif
