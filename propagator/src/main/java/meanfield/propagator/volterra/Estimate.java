package meanfield.propagator.volterra;

/** A number with its estimated error already added. */
record Estimate(double value, double error) {
    /** Adds to the fine rule's value its distance from the coarse rule's, which is three times the leading error. */
    static Estimate of(double fine, double coarse) {
        double error = fine == coarse ? 0 : Math.abs(fine - coarse);
        return new Estimate(Double.isNaN(fine + error) ? Double.POSITIVE_INFINITY : fine + error, error);
    }

    Estimate plus(Estimate other) {
        return new Estimate(value + other.value, error + other.error);
    }

    boolean isWithin(double tolerance, double floor) {
        return error <= tolerance * (floor + Math.abs(value));
    }
}
