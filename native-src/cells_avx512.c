/* The sweep's loops on AVX-512. The descent's rows are too short to fill its vectors. */
#include "paths.h"

#ifdef __x86_64__
#define TARGET __attribute__((target("avx512f,avx512dq,fma")))
#define FLOATS 16
#define CELL_SUMS rankfit_cells_16

#include "cell_loops.h"
#endif
