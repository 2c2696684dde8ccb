package org.rankfit.bench.race;

import java.io.IOException;

/** One way to fit a course, as often as it is asked to. */
interface Contender {

    Lap lap() throws IOException, InterruptedException;
}
