package org.rankfit.internal.neighbours;

/**
 * How far a fill moves from the linear model's estimate: by a share of the bend, and by a share of the way to the
 * plane that the bend starts from. Both are between 0 and 1.
 *
 * @param errorFactor the root mean square of the left-out errors with the move, over that without it
 */
record Blend(double bendShare, double planeShare, double errorFactor) {

    static final Blend NONE = new Blend(0, 0, 1);

    boolean moves() {
        return bendShare > 0;
    }

    double correction(LocalFit fit, int target, double linear) {
        return bendShare * fit.bend[target] + planeShare * (fit.plane[target] - linear);
    }

    /** Sums over left-out cells, from which the shares follow by least squares. */
    static final class Tally {

        /** The bend and the plane are nearly uncorrelated, so turns between their shares settle at once. */
        private static final int TURNS = 10;

        /** A smaller gain does not repay the time, nor a model that holds rows. */
        private static final double MOST_ERROR_FACTOR = 0.99;

        /**
         * The shares that curved tables usually take. They count as much as so many cells' evidence, since a share that
         * is fitted to a hundred cells alone costs more than it gains.
         */
        private static final double USUAL_BEND_SHARE = 0.75;

        private static final double USUAL_PLANE_SHARE = 1;
        private static final double PRIOR_CELLS = 100;

        private double errorError;
        private double errorBend;
        private double errorPlane;
        private double bendBend;
        private double bendPlane;
        private double planePlane;
        private double agreementSquares;
        private int count;

        /** Adds a row, given its true values and the linear model's estimates in the group's columns. */
        void add(LocalFit fit, double[] truth, double[] linear) {
            double agrees = 0;
            for (int t = 0; t < truth.length; t++) {
                double error = truth[t] - linear[t];
                double bend = fit.bend[t];
                double plane = fit.plane[t] - linear[t];
                errorError += error * error;
                errorPlane += error * plane;
                bendBend += bend * bend;
                bendPlane += bend * plane;
                planePlane += plane * plane;
                agrees += error * bend;
            }
            errorBend += agrees;
            agreementSquares += agrees * agrees;
            count++;
        }

        /** Returns by how many standard errors the bends agree with the linear model's errors. */
        double evidence() {
            return agreementSquares > 0 ? errorBend / Math.sqrt(agreementSquares) : 0;
        }

        Blend best() {
            if (errorError == 0) {
                return NONE;
            }
            double bend = 0;
            double plane = 0;
            double prior = PRIOR_CELLS * errorError / count;
            for (int turn = 0; turn < TURNS; turn++) {
                bend = share(errorBend - plane * bendPlane + prior * USUAL_BEND_SHARE, bendBend + prior);
                plane = share(errorPlane - bend * bendPlane + prior * USUAL_PLANE_SHARE, planePlane + prior);
            }
            double left = errorError
                    + bend * (bend * bendBend + 2 * plane * bendPlane - 2 * errorBend)
                    + plane * (plane * planePlane - 2 * errorPlane);
            double factor = Math.sqrt(Math.max(left, 0) / errorError);
            return bend > 0 && factor < MOST_ERROR_FACTOR ? new Blend(bend, plane, factor) : NONE;
        }

        private static double share(double product, double square) {
            return product > 0 ? Math.min(product / square, 1) : 0;
        }
    }
}
