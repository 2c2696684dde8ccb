/* Pairs at any distance, with a whole exponential for each. */

/* Rows that are summed together: each one's columns [from, to), and its sums so far. */
struct group {
    double point[ROWS], charge[ROWS];
    int from[ROWS], to[ROWS];
    vector value[ROWS], slope[ROWS], curve[ROWS];
};

/* Returns the first of the tile's columns, from start on, that lies far above a point, or the tile's end. */
INLINE int first_far(const struct tile *tile, double point, int start) {
    int near = start, far = tile->col_to;
    if (near == far || (tile->points[far - 1] - point) * tile->scale <= FAR) {
        return far;
    }
    while (near < far && (tile->points[near] - point) * tile->scale <= FAR) {
        near++;
    }
    return near;
}

/* Adds the pairs of a group with count columns from col on. They are ragged if some row takes only some of them. */
INLINE void add_columns(const struct tile *tile, struct group *group, int col, int count, bool ragged,
                        bool with_curves) {
    vector points = load(tile->points + col, count), charges = load(tile->charges + col, count);
    vector e[ROWS], y[ROWS], k[ROWS];
    EACH_ROW {
        e[row] = (points - group->point[row]) * (tile->scale * TO_BASE_2);
        e[row] = ragged ? keep(e[row], group->from[row] - col, group->to[row] - col) : e[row];
        y[row] = -e[row] * e[row];
    }
    power_of_two(y, k);

    vector values = {0}, slopes = {0}, curves = {0};
    EACH_ROW {
        k[row] = ragged ? keep(k[row], group->from[row] - col, group->to[row] - col) : k[row];
        vector first = e[row] * k[row];
        group->value[row] += charges * k[row];
        group->slope[row] += charges * first;
        values += group->charge[row] * k[row];
        slopes += group->charge[row] * first;
        if (with_curves) {
            vector second = (-CURVE * y[row] - 2) * k[row];
            group->curve[row] += charges * second;
            curves += group->charge[row] * second;
        }
    }
    add(tile->values + col, values, count);
    add(tile->slopes + col, -SLOPE * slopes, count);
    if (with_curves) {
        add(tile->curves + col, curves, count);
    }
}

/* Covers the columns of all the group's rows. Only the ends are ragged: at the diagonal, and where pairs grow far. */
INLINE void add_group(const struct tile *tile, struct group *group, bool with_curves) {
    int shared_from = group->from[ROWS - 1], shared_to = group->to[0], end = group->to[ROWS - 1];
    for (int col = group->from[0]; col < end;) {
        if (col >= shared_from && shared_to - col >= LANES) {
            for (; shared_to - col >= LANES; col += LANES) {
                add_columns(tile, group, col, LANES, false, with_curves);
            }
        } else {
            int count = min(LANES, end - col);
            add_columns(tile, group, col, count, true, with_curves);
            col += count;
        }
    }
}

INLINE void add_rows(const struct tile *tile, bool with_curves) {
    int far = tile->col_from;
    for (int first = tile->row_from, count; first < tile->row_to; first += count) {
        count = min(ROWS, tile->row_to - first);
        struct group group;
        /* A short group repeats its last row, with no charge. */
        EACH_ROW {
            int i = first + min(row, count - 1);
            group.point[row] = tile->points[i];
            group.charge[row] = row < count ? tile->charges[i] : 0;
            group.from[row] = max(tile->col_from, i + 1);
            group.to[row] = far = first_far(tile, tile->points[i], far);
            group.value[row] = group.slope[row] = group.curve[row] = (vector){0};
        }
        add_group(tile, &group, with_curves);
        EACH_ROW if (row < count) {
            tile->values[first + row] += sum_lanes(group.value[row]);
            tile->slopes[first + row] += SLOPE * sum_lanes(group.slope[row]);
            if (with_curves) {
                tile->curves[first + row] += sum_lanes(group.curve[row]);
            }
        }
    }
}

/* Adds the pairs of a tile's rows with a range of columns. No store can change its own copy of the tile. */
static TARGET void add_any_pairs(struct tile tile, int col_from, int col_to) {
    tile.col_from = col_from;
    tile.col_to = col_to;
    if (tile.curves) {
        add_rows(&tile, true);
    } else {
        add_rows(&tile, false);
    }
}
