package org.rankfit.formats;

/** What a table's column holds, as far as reading it goes. */
public enum ColumnRole {
    /** Text that is not fitted, and is written back as it was. It may be the row's id, or a part of it. */
    LABEL,
    /** One of a list of levels. The value is the level's index. */
    CATEGORY,
    /** A category if it holds text, and otherwise numbers. */
    FITTED,
    /** Numbers. Anything else but a gap is refused. */
    NUMERIC
}
