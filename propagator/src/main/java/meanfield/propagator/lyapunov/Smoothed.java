package meanfield.propagator.lyapunov;

/** A smoothed rate, its gradients with respect to R and R′, and approximations of the diagonals of its Hessians. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Smoothed(double value, double[] byValue, double[] bySlope, double[] valueCurvature, double[] slopeCurvature) {
    /** Returns a value whose derivatives are all 0 so far. */
    static Smoothed flat(double value, int width) {
        return new Smoothed(value, new double[width], new double[width], new double[width], new double[width]);
    }

    Smoothed plus(double term) {
        return new Smoothed(value + term, byValue, bySlope, valueCurvature, slopeCurvature);
    }

    /** Adds up the derivatives of each so many consecutive unknowns, which share one number of the gauge. */
    Smoothed inGroups(int group) {
        if (group == 1) {
            return this;
        }
        Smoothed sums = flat(value, byValue.length / group);
        for (int i = 0; i < byValue.length; i++) {
            sums.byValue[i / group] += byValue[i];
            sums.bySlope[i / group] += bySlope[i];
            sums.valueCurvature[i / group] += valueCurvature[i];
            sums.slopeCurvature[i / group] += slopeCurvature[i];
        }
        return sums;
    }
}
