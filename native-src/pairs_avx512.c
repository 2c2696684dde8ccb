/* AVX-512: eight lanes, and a table that fits in two registers. */
#include "paths.h"

#ifdef __x86_64__
#define TARGET __attribute__((target("avx512f,avx512dq,fma")))
#define LANES 8

#include <immintrin.h>

#include "lanes.h"

/*
 * Sets k = 2^y for y <= 0. With n the multiple of 1/16 next below y, and r the rest, k is 2^floor(n) * 2^(n - floor(n))
 * * 2^r. The table gives the second factor, which leaves so small an r that six terms give the third.
 */
INLINE void power_of_two(const vector y[ROWS], vector k[ROWS]) {
    /* 2^(i / 16) */
    static const double TABLE[] = {1.0,                1.0442737824274138, 1.0905077326652577, 1.1387886347566916,
                                   1.189207115002721,  1.241857812073484,  1.2968395546510096, 1.3542555469368927,
                                   1.4142135623730951, 1.4768261459394993, 1.5422108254079407, 1.6104903319492543,
                                   1.681792830507429,  1.7562521603732995, 1.8340080864093424, 1.9152065613971474};
    /* (2^r - 1) / r at the Chebyshev points of 0 <= r <= 1/16, highest power first. It gives 2^r to 3e-17. */
    static const double SERIES[] = {0.00015692444190046448, 0.0013331520045529266, 0.009618135722740813,
                                    0.0555041085678426, 0.24022650695962044, 0.6931471805599448};
    /* Adding this rounds a number to sixteenths, whose count it leaves in the sum's lowest bits. */
    const vector rounder = _mm512_set1_pd(0x1.8p48);
    enum { DOWN = _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC, TO_SIXTEENTHS = 4 << 4 };
    /* The table takes over the leading coefficient, which saves an instruction. */
    const double lead = SERIES[0];
    const vector low = lead * load(TABLE, LANES), high = lead * load(TABLE + LANES, LANES);

    vector r[ROWS], power[ROWS];
    EACH_ROW {
        __m512i sixteenths = (__m512i) _mm512_add_round_pd(y[row], rounder, DOWN);
        r[row] = _mm512_reduce_pd(y[row], TO_SIXTEENTHS | DOWN);
        power[row] = _mm512_scalef_pd(_mm512_permutex2var_pd(low, sixteenths, high), y[row]);
    }
    EACH_ROW k[row] = r[row] + SERIES[1] / lead;
    UNROLL for (int term = 2; term < 6; term++) {
        EACH_ROW k[row] = k[row] * r[row] + SERIES[term] / lead;
    }
    EACH_ROW k[row] = (k[row] * r[row] + 1 / lead) * power[row];
}

#include "sum_tile.h"

TARGET void rankfit_sum_avx512(const struct tile *tile) { sum_tile(tile); }
#endif
