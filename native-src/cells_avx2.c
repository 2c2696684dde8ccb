/* The loops over cells on AVX2 with fused multiply-add. */
#include "paths.h"

#ifdef __x86_64__
#define TARGET __attribute__((target("avx2,fma")))
#define LANES 4
#define FLOATS 8
#define CELL_SUMS rankfit_cells_8
#define SAMPLED_SUMS rankfit_sampled_4

#include "lanes.h"

#include "cell_loops.h"
#include "sampled_loops.h"
#endif
