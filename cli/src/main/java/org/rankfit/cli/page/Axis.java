package org.rankfit.cli.page;

import java.util.Locale;
import java.util.Map;

/** An axis of a {@link LineChart}. */
public record Axis(String label, Kind kind) {

    public enum Kind {
        /** Ends at round numbers around the data. */
        LINEAR,
        /** As {@link #LINEAR}, but starts at zero. */
        FROM_ZERO,
        /** Ends just beyond the data. */
        TIGHT,
        /** As {@link #TIGHT}, with ticks only at whole numbers. */
        WHOLE,
        /** Values that are not positive leave a gap. */
        LOG
    }

    public static Axis linear(String label) {
        return new Axis(label, Kind.LINEAR);
    }

    public static Axis fromZero(String label) {
        return new Axis(label, Kind.FROM_ZERO);
    }

    public static Axis tight(String label) {
        return new Axis(label, Kind.TIGHT);
    }

    public static Axis whole(String label) {
        return new Axis(label, Kind.WHOLE);
    }

    public static Axis log(String label) {
        return new Axis(label, Kind.LOG);
    }

    public boolean shows(double value) {
        return Double.isFinite(value) && (kind != Kind.LOG || value > 0);
    }

    Map<String, Object> description() {
        return Map.of("label", label, "kind", kind.name().toLowerCase(Locale.ROOT));
    }
}
