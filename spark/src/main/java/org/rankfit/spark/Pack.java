package org.rankfit.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import scala.Tuple2;

/** Some cells as they came, with an array for each field, which travels far faster than rows do. */
@SuppressWarnings("ArrayRecordComponent")
record Pack(Ids users, Ids items, double[] values) implements Serializable {

    int size() {
        return values.length;
    }

    /** Returns the cells of each of so many blocks that gets any. */
    List<Tuple2<Integer, Box<Pack>>> split(int blocks) {
        int[] blockOf = new int[size()];
        int[] counts = new int[blocks];
        for (int cell = 0; cell < blockOf.length; cell++) {
            blockOf[cell] = users.block(cell, blocks);
            counts[blockOf[cell]]++;
        }
        Pack[] parts = new Pack[blocks];
        List<Tuple2<Integer, Box<Pack>>> addressed = new ArrayList<>();
        for (int block = 0; block < blocks; block++) {
            int count = counts[block];
            if (count > 0) {
                parts[block] = new Pack(
                        Ids.blank(count, users.texts() != null),
                        Ids.blank(count, items.texts() != null),
                        new double[count]);
                addressed.add(new Tuple2<>(block, new Box<>(parts[block])));
            }
        }
        for (int cell = 0; cell < blockOf.length; cell++) {
            Pack part = parts[blockOf[cell]];
            int at = --counts[blockOf[cell]];
            part.users.set(at, users, cell);
            part.items.set(at, items, cell);
            part.values[at] = values[cell];
        }
        return addressed;
    }
}
