/*
 * The loops over cells on every path that runs here, in arrays that end where their contents do, so that the address
 * sanitizer sees a step past them. Every second case has one index just out of range. The Java tests check the sums.
 */
#include <stdio.h>
#include <stdlib.h>

#include "../cell_sums.h"
#include "../paths.h"
#include "../sampled_sums.h"

enum { CASES = 600, ROWS = 7 };

static int below(int bound) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int) (state >> 33) % bound;
}

static void *held[16];
static int holding;

static void *zeros(int count, size_t size) { return held[holding++] = calloc((size_t) count, size); }

static int32_t *indices(int count, bool sound) {
    int32_t *index = zeros(count, sizeof *index);
    for (int k = 0; k < count; k++) {
        index[k] = below(ROWS);
    }
    if (!sound) {
        index[below(count)] = below(2) ? ROWS : -1;
    }
    return index;
}

static bool sweep_says(int path, bool sound) {
    int width = 8 * (1 + below(9)), lines = 1 + below(4);
    int32_t *start = zeros(lines + 1, sizeof *start);
    for (int line = 0; line < lines; line++) {
        start[line + 1] = start[line] + below(11) + (line == 0);
    }
    int cells = start[lines];
    const struct block block = {
        zeros(2 * width * ROWS, sizeof(float)), start, indices(cells, sound), ROWS, (uint32_t) cells, width, lines};
    float *of_cells = zeros(cells, sizeof(float)), *of_lines = zeros(lines * width, sizeof(float));
    const struct cell_sums *sums = rankfit_cell_sums(path, width);
    return rankfit_gather(zeros(2 * ROWS, sizeof(float)), ROWS, block.index, cells, of_cells, of_cells) == sound &&
           sums->dots(&block, of_lines, of_cells) == sound && sums->combine(&block, of_cells, of_lines) == sound &&
           sums->moments(&block, of_cells, of_cells, zeros(3 * lines * width, sizeof(float))) == sound;
}

static bool descent_says(int path, bool sound) {
    int width = 1 + below(18), count = 1 + below(20);
    bool first_sound = sound || below(2);
    const struct sampled cells = {
        indices(count, first_sound), indices(count, sound || !first_sound), ROWS, ROWS, 0, count, width};
    double *values = zeros(count, sizeof(double)), *factor = zeros(ROWS * width, sizeof(double));
    const struct sampled_sums *sums = rankfit_sampled_sums(path);
    return sums->dots(&cells, factor, factor, values) == sound &&
           sums->product(&cells, values, factor, factor) == sound &&
           sums->gradient(&cells, values, factor, factor, values, factor, factor) == sound &&
           sums->blocks(&cells, values, factor, zeros(ROWS * width * width, sizeof(double))) == sound;
}

int main(void) {
    for (int path = 0; path <= rankfit_widest_path(); path++) {
        for (int i = 0; i < CASES; i++) {
            if (!sweep_says(path, i % 2) || !descent_says(path, i % 2)) {
                printf("path %d judged the indices of case %d wrongly\n", path, i);
                return 1;
            }
            while (holding > 0) {
                free(held[--holding]);
            }
        }
        printf("path %d: the loops over cells kept to their arrays in %d cases\n", path, CASES);
    }
}
