package org.rankfit.cli.page;

/** Colours from 0 to 1, as 0xRRGGBB, blended between evenly spaced stops. */
final class Ramp {

    /** Viridis, by van der Walt and Smith (CC0). */
    static final Ramp SEQUENTIAL =
            new Ramp(0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725);

    /** Cynthia Brewer's red and blue, from ColorBrewer. */
    static final Ramp DIVERGING = new Ramp(0x2166ac, 0x67a9cf, 0xd1e5f0, 0xf7f7f7, 0xfddbc7, 0xef8a62, 0xb2182b);

    private static final int GAP = 0xc4c9cf;

    private final int[] stops;

    private Ramp(int... stops) {
        this.stops = stops;
    }

    int rgb(double value, Scale scale) {
        return Double.isNaN(value) ? GAP : rgb(scale.clampedFraction(value));
    }

    int rgb(double fraction) {
        double place = fraction * (stops.length - 1);
        int stop = Math.min((int) place, stops.length - 2);
        int rgb = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            int from = (stops[stop] >> shift) & 0xff;
            int to = (stops[stop + 1] >> shift) & 0xff;
            rgb |= (int) Math.round(from + (place - stop) * (to - from)) << shift;
        }
        return rgb;
    }

    static String hex(int rgb) {
        return "#%06x".formatted(rgb);
    }

    /** Whether white text reads better on it than black, by the luma of Rec. 601. */
    static boolean isDark(int rgb) {
        return 0.299 * (rgb >> 16) + 0.587 * ((rgb >> 8) & 0xff) + 0.114 * (rgb & 0xff) < 140;
    }
}
