/*
 * Stands in for the compiler's header, so that avx512.c is tested on processors without AVX-512. Each function does
 * lane by lane what Intel defines for its instruction, for finite numbers and the one rounding mode in use.
 */
#include <assert.h>
#include <math.h>

#undef TARGET
#define TARGET

typedef double __m512d __attribute__((vector_size(64)));
typedef long long __m512i __attribute__((vector_size(64)));

enum { _MM_FROUND_TO_NEG_INF = 1, _MM_FROUND_NO_EXC = 8 };

#define EACH_LANE for (int lane = 0; lane < 8; lane++)

static __m512d _mm512_set1_pd(double a) { return (__m512d){a, a, a, a, a, a, a, a}; }

static double _mm512_reduce_add_pd(__m512d a) { return a[0] + a[1] + a[2] + a[3] + a[4] + a[5] + a[6] + a[7]; }

/* Knuth's two-sum tells whether the nearest sum was rounded up. */
static double add_down(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (a - (sum - from_b)) + (b - from_b) < 0 ? nextafter(sum, -INFINITY) : sum;
}

static __m512d _mm512_add_round_pd(__m512d a, __m512d b, int rounding) {
    assert(rounding == (_MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC));
    EACH_LANE a[lane] = add_down(a[lane], b[lane]);
    return a;
}

/* Returns what is lost in rounding to as many binary places as the control's upper four bits say. */
static __m512d _mm512_reduce_pd(__m512d a, int control) {
    assert((control & 15) == (_MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC));
    double steps = 1 << (control >> 4);
    EACH_LANE a[lane] = add_down(a[lane], -floor(a[lane] * steps) / steps);
    return a;
}

static __m512d _mm512_permutex2var_pd(__m512d low, __m512i index, __m512d high) {
    __m512d chosen = {0};
    EACH_LANE chosen[lane] = (index[lane] & 8 ? high : low)[index[lane] & 7];
    return chosen;
}

static __m512d _mm512_scalef_pd(__m512d a, __m512d exponent) {
    EACH_LANE a[lane] *= exp2(floor(exponent[lane]));
    return a;
}
