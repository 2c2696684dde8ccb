package org.rankfit.internal.partitions;

import java.io.Serializable;

/** What some lines or cells say, such that what all of them say follows by adding. */
public interface Sum<S> extends Serializable {

    /** Returns the sum of the two, and may reuse this one's arrays for it. */
    S plus(S other);
}
