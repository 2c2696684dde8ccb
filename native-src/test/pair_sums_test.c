/*
 * Every path that runs here, against sums in long double. The arrays end where the ranges do, so that the address
 * sanitizer sees a step past them.
 */
#include "../pair_sums.h"
#include "../paths.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CASES = 400, FEW_POINTS = 120, MANY_POINTS = 700, SUMS = 3 };

/* Of the sum of the terms' sizes. */
static const double TOLERANCE = 1e-12;

/* What the pairs that may be left out can add up to. */
static const double NEGLIGIBLE = 1e-274;

/* pairs_avx512.c once more, compiled with emulated/immintrin.h. */
enum { EMULATED = RANKFIT_AVX512 + 1 };
void rankfit_sum_emulated(const struct tile *tile);

#ifdef __x86_64__
enum { LAST_PATH = EMULATED };
#else
enum { LAST_PATH = RANKFIT_PORTABLE };
#endif

static const char *const PATH_NAMES[] = {"portable", "AVX2", "AVX-512", "AVX-512, emulated"};

struct sample {
    int size, row_from, row_to, col_from, col_to;
    double scale;
    double *points, *charges;
    bool with_curves;
};

/* Knuth's linear congruential generator, so that every platform draws the same cases. */
static double uniform(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (double) (state >> 11) * 0x1p-53;
}

static int below(int bound) { return (int) (uniform() * bound); }

static double *doubles(int count) {
    double *array = malloc(sizeof(double) * (size_t) count);
    if (!array) {
        abort();
    }
    return array;
}

/* Ascending points, with ties, clusters, gaps on either side of the cut-off, and differences that overflow. */
static struct sample draw(void) {
    static const double GAPS[] = {1e-9, 0.003, 0.02, 0.08, 0.5, 4, 40};
    static const double UNITS[] = {1, 1, 1e-290, 1e290};
    struct sample sample = {.size = 1 + below(below(12) ? FEW_POINTS : MANY_POINTS), .with_curves = !below(3)};
    sample.col_to = sample.size;
    sample.col_from = below(2) ? 0 : below(sample.size + 1);
    sample.row_to = below(2) ? sample.size : below(sample.size + 1);
    sample.row_from = below(2) ? 0 : below(sample.row_to + 1);
    sample.points = doubles(sample.size);
    sample.charges = doubles(sample.size);
    double gap = GAPS[below(7)], unit = UNITS[below(4)], point = below(3) ? -1 : 1e9;
    sample.scale = 0.7 / unit;
    for (int i = 0; i < sample.size; i++) {
        point += below(5) ? gap * uniform() : 0;
        point += i == sample.size / 2 && below(2) ? 40 * uniform() : 0;
        sample.points[i] = point * unit;
        sample.charges[i] = 2 * uniform() - 1;
    }
    if (below(5) == 0) {
        sample.points[0] = -1.7e308;
        sample.points[sample.size - 1] = 1.7e308;
    }
    return sample;
}

static void run(int path, const struct sample *sample, double *sums[SUMS]) {
    double *curves = sample->with_curves ? sums[2] : NULL;
    if (path == EMULATED) {
#ifdef __x86_64__
        rankfit_sum_emulated(&(struct tile){sample->points, sample->charges, sums[0], sums[1], curves, sample->scale,
                                            sample->row_from, sample->row_to, sample->col_from, sample->col_to});
#endif
    } else {
        rankfit_pair_sums(path, sample->points, sample->scale, sample->row_from, sample->row_to, sample->col_from,
                          sample->col_to, sample->charges, sums[0], sums[1], curves);
    }
}

static bool is_pair(const struct sample *sample, int i, int j) {
    return i < j && i >= sample->row_from && i < sample->row_to && j >= sample->col_from && j < sample->col_to;
}

/* Checks one derivative's sum at one point. A point with no pair must keep its start exactly. */
static bool matches(const struct sample *sample, int order, int i, double start, double found) {
    long double sum = start, size = 0;
    for (int j = 0; j < sample->size && (order < 2 || sample->with_curves); j++) {
        long double d = ((long double) sample->points[i] - sample->points[j]) * sample->scale;
        if ((is_pair(sample, i, j) || is_pair(sample, j, i)) && fabsl(d) < 30) {
            long double term = sample->charges[j] * expl(-d * d);
            sum += term * (order == 0 ? 1 : order == 1 ? -2 * d : 4 * d * d - 2);
            size += fabsl(term) * (order == 0 ? 1 : order == 1 ? 2 * fabsl(d) : 4 * d * d + 2);
        }
    }
    return fabsl(found - sum) <= (size == 0 ? 0 : TOLERANCE * (size + fabs(start)) + NEGLIGIBLE);
}

static bool check(int path, const struct sample *sample, double start) {
    double *sums[SUMS];
    for (int order = 0; order < SUMS; order++) {
        sums[order] = doubles(sample->size);
        for (int i = 0; i < sample->size; i++) {
            sums[order][i] = start;
        }
    }
    run(path, sample, sums);
    bool passed = true;
    for (int order = 0; order < SUMS; order++) {
        for (int i = 0; passed && i < sample->size; i++) {
            passed = matches(sample, order, i, start, sums[order][i]);
            if (!passed) {
                printf("%s: derivative %d at point %d is wrong: %.17g\n", PATH_NAMES[path], order, i, sums[order][i]);
            }
        }
    }

    /* Points out of order, or not numbers, give nonsense, but must still keep within the arrays. */
    struct sample broken = *sample;
    broken.points = memcpy(doubles(sample->size), sample->charges, sizeof(double) * (size_t) sample->size);
    broken.points[below(sample->size)] = NAN;
    broken.scale = 40;
    run(path, &broken, sums);

    free(broken.points);
    for (int order = 0; order < SUMS; order++) {
        free(sums[order]);
    }
    return passed;
}

int main(void) {
    for (int path = RANKFIT_PORTABLE; path <= LAST_PATH; path++) {
        if (path != EMULATED && path > rankfit_widest_path()) {
            printf("%s: skipped, as this processor lacks it\n", PATH_NAMES[path]);
            continue;
        }
        for (int number = 0; number < CASES; number++) {
            struct sample sample = draw();
            bool passed = check(path, &sample, number % 2 ? 0 : 0.25);
            free(sample.points);
            free(sample.charges);
            if (!passed) {
                printf("in case %d\n", number);
                return EXIT_FAILURE;
            }
        }
        printf("%s: %d cases passed\n", PATH_NAMES[path], CASES);
    }
    return EXIT_SUCCESS;
}
