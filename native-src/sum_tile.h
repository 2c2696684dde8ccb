/*
 * The loop over a tile's pairs, which each path compiles for its own vectors and its own power_of_two().
 *
 * It works in base 2. With e = -d / sqrt(ln 2), which is never negative as the points ascend,
 *
 *     k(d) = 2^(-e^2)        k'(d) = SLOPE * e * k(d)        k''(d) = (CURVE * e^2 - 2) * k(d)
 */
#include <stdbool.h>

static const double TO_BASE_2 = 1.2011224087864498; /* 1 / sqrt(ln 2) */
static const double SLOPE = 1.6651092223153956;     /* 2 sqrt(ln 2) */
static const double CURVE = 2.772588722239781;      /* 4 ln 2 */

/* Beyond this distance k(d) is below 1e-280. Stopping there keeps overflow and slow subnormal numbers out. */
static const double FAR = 25.5;

#include "any_pairs.h"
#include "close_pairs.h"

/* A block with fewer columns than this does not pay for its rows' exponentials. */
enum { FEWEST_CLOSE = 8 };

/* Takes the blocks of close pairs out of a strip of rows, and sums what lies between them the long way. */
INLINE void sum_strip(const struct tile *strip) {
    int done = strip->col_from;
    int col = max(strip->col_from, strip->row_to);
    int end = first_far(strip, strip->points[strip->row_to - 1], min(col, strip->col_to));
    while (end - col >= FEWEST_CLOSE) {
        int count = close_columns(strip, col);
        if (count >= FEWEST_CLOSE) {
            if (done < col) {
                add_any_pairs(*strip, done, col);
            }
            add_close_pairs(*strip, col, count);
            done = col + count;
        }
        col += max(count, FEWEST_CLOSE);
    }
    if (done < end) {
        add_any_pairs(*strip, done, end);
    }
}

INLINE void sum_tile(const struct tile *tile) {
    struct tile strip = *tile;
    for (; strip.row_from < tile->row_to; strip.row_from = strip.row_to) {
        strip.row_to = strip.row_from + min(BLOCK_ROWS, tile->row_to - strip.row_from);
        sum_strip(&strip);
    }
}
