/* The loops over cells on any processor: 128 bits, which the compiler turns into SSE2, NEON or plain arithmetic. */
#define TARGET
#define LANES 2
#define FLOATS 4
#define CELL_SUMS rankfit_cells_4
#define SAMPLED_SUMS rankfit_sampled_2

#include "lanes.h"

#include "cell_loops.h"
#include "sampled_loops.h"

/* A walk along the columns takes each row's pairs in turn, so the pair two further on is asked for well before its use. */
bool rankfit_gather(const float *pairs, uint32_t size, const int32_t *index, int count, float *first, float *second) {
    enum { LEAD = 48, FURTHER = 2 };
    for (int k = -LEAD; k < count; k++) {
        if (k < count - LEAD) {
            fetch(pairs, 2 * ((size_t) (uint32_t) index[k + LEAD] + FURTHER));
        }
        if (k >= 0) {
            size_t pair = (uint32_t) ((const volatile int32_t *) index)[k];
            if (pair >= size) {
                return false;
            }
            first[k] = pairs[2 * pair];
            second[k] = pairs[2 * pair + 1];
        }
    }
    return true;
}
