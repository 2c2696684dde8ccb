/*
 * Pairs in a block whose rows lie close together, and whose columns do too. Sorted points make most blocks so.
 *
 * A pair's distance is e = a + gap + b: from its row up to the last row, from there to the first column, and on to its
 * own column. None of the three is negative, so nothing cancels in
 *
 *     2^(-e^2) = f(a) * f(b) * 2^(-2 * a * b)        f(x) = 2^(-x * (x + 2 * gap) - gap^2 / 2)
 *
 * The last exponent is so small that a few terms of Taylor's series give its power to rounding. Each term is a row's
 * factor times a column's, so the sum over the other side is taken once, as moments, and serves every point. Each pair
 * still counts to rounding, however small it is, but a block costs rows + columns and not their product.
 */

enum { BLOCK_ROWS = 64, BLOCK_COLS = 512, TERMS = 16, MOMENTS = TERMS + 2 };

/* The largest 2 * a * b. The first term left out is then (ln 2)^16 / 16!, or 1.4e-16. */
static const double MAX_CROSS = 1;

static const double TWICE_LN_2 = 1.3862943611198906;

/* The rows of a block, or its columns. They are padded with points that have no charge. */
struct side {
    int from, count;
    /* x, which is a or b, and f(x). */
    vector offset[BLOCK_COLS / LANES], factor[BLOCK_COLS / LANES];
    /* The sum of charge * f(x) * x^power. */
    double moment[MOMENTS];
};

/* Returns how many of a tile's columns, from col on, make a block with its rows. They lie above all the rows. */
INLINE int close_columns(const struct tile *tile, int col) {
    const double *points = tile->points;
    double scale = tile->scale * TO_BASE_2;
    double widest_a = (points[tile->row_to - 1] - points[tile->row_from]) * scale;
    int close = 0, too_many = min(BLOCK_COLS, tile->col_to - col) + 1;
    /* Most often all of them do, so that is tried first. */
    for (int count = too_many - 1; count > close; count = (close + too_many) / 2) {
        double last = points[col + count - 1];
        if (2 * widest_a * ((last - points[col]) * scale) <= MAX_CROSS &&
            (last - points[tile->row_from]) * tile->scale <= FAR) {
            close = count;
        } else {
            too_many = count;
        }
    }
    return close;
}

/* Sets a side's offsets, which are scale * (point - origin), and their factors. */
INLINE void find_factors(const struct tile *tile, struct side *side, double origin, double scale, double gap) {
    for (int first = 0; first * LANES < side->count; first += ROWS) {
        vector y[ROWS];
        EACH_ROW {
            int at = min((first + row) * LANES, side->count), lanes = min(LANES, side->count - at);
            vector x = (load(tile->points + side->from + at, lanes) - origin) * scale;
            x = side->offset[first + row] = lanes == LANES ? x : keep(x, 0, lanes);
            y[row] = -x * (x + 2 * gap) - gap * gap / 2;
        }
        power_of_two(y, side->factor + first);
    }
}

INLINE void find_moments(const struct tile *tile, struct side *side) {
    vector sums[MOMENTS] = {0};
    for (int at = 0, v = 0; at < side->count; at += LANES, v++) {
        vector term = load(tile->charges + side->from + at, min(LANES, side->count - at)) * side->factor[v];
        UNROLL for (int power = 0; power < MOMENTS; power++) {
            sums[power] += term;
            term *= side->offset[v];
        }
    }
    UNROLL for (int power = 0; power < MOMENTS; power++) {
        side->moment[power] = sum_lanes(sums[power]);
    }
}

INLINE vector polynomial(const double coefficient[TERMS], vector x) {
    vector sum = coefficient[TERMS - 1] * x + coefficient[TERMS - 2];
    UNROLL for (int term = TERMS - 3; term >= 0; term--) {
        sum = sum * x + coefficient[term];
    }
    return sum;
}

/* Adds what the other side, with offsets y, gives each point of this one. Powers of e = near + y are multiplied out. */
INLINE void add_to_side(const struct tile *tile, const struct side *side, const struct side *other, double gap,
                        double slope) {
    /* The sum of charge * f(y) * 2^(-2 * x * y) * y^power, as a series in x. */
    double series[3][TERMS], taylor = 1;
    UNROLL for (int term = 0; term < TERMS; term++) {
        UNROLL for (int power = 0; power < 3; power++) {
            series[power][term] = taylor * other->moment[term + power];
        }
        taylor *= -TWICE_LN_2 / (term + 1);
    }
    for (int at = side->from, v = 0; v * LANES < side->count; at += LANES, v++) {
        int lanes = min(LANES, side->count - v * LANES);
        vector x = side->offset[v], factor = side->factor[v], near = x + gap;
        vector plain = polynomial(series[0], x), times_y = polynomial(series[1], x), times_e = near * plain + times_y;
        add(tile->values + at, factor * plain, lanes);
        add(tile->slopes + at, slope * factor * times_e, lanes);
        if (tile->curves) {
            vector times_square = near * (times_e + times_y) + polynomial(series[2], x);
            add(tile->curves + at, factor * (CURVE * times_square - 2 * plain), lanes);
        }
    }
}

/* Adds the pairs of a tile's rows with the columns that close_columns counted. */
static TARGET void add_close_pairs(struct tile tile, int col, int col_count) {
    double scale = tile.scale * TO_BASE_2, last_row = tile.points[tile.row_to - 1], first_col = tile.points[col];
    double gap = (first_col - last_row) * scale;
    struct side rows, cols;
    rows.from = tile.row_from;
    rows.count = tile.row_to - tile.row_from;
    cols.from = col;
    cols.count = col_count;
    find_factors(&tile, &rows, last_row, -scale, gap);
    find_factors(&tile, &cols, first_col, scale, gap);
    find_moments(&tile, &rows);
    find_moments(&tile, &cols);
    add_to_side(&tile, &rows, &cols, gap, SLOPE);
    add_to_side(&tile, &cols, &rows, gap, -SLOPE);
}
