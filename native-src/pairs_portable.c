/* Any processor: two lanes, which the compiler turns into SSE2, NEON or plain arithmetic. */
#define TARGET
#define LANES 2

#include "lanes.h"
#include "power_of_two.h"
#include "sum_tile.h"

void rankfit_sum_portable(const struct tile *tile) { sum_tile(tile); }
