package org.rankfit.internal.model;

/**
 * A loss with every parameter settled, in the fit's units.
 *
 * @param scale the noise scale that its widths follow
 * @param bandwidth 0 for a loss that has none
 * @param mix the combined loss's λ, which weighs squares in the user's units
 */
public record Tuned(LossKind kind, double scale, double bandwidth, double mix) {

    public static Tuned of(LossKind kind, double scale) {
        return new Tuned(kind, scale, 0, 0);
    }

    public Tuned withBandwidth(double newBandwidth) {
        return new Tuned(kind, scale, newBandwidth, mix);
    }

    public Tuned withMix(double newMix) {
        return new Tuned(kind, scale, bandwidth, newMix);
    }

    /** Returns the same loss for residuals that are so many times as large. */
    public Tuned times(double unit) {
        return new Tuned(kind, scale * unit, bandwidth * unit, mix);
    }
}
