package meanfield.particles.infinite;

/**
 * The rate at which a gauge with r′ = λ(D) + slack lets the norm grow at one time. A slack is never negative, so
 * D − R′ ⪯ 0 at every overlap, and a rate above 0 comes from H alone. Both r and the slack are given at the nodes of a
 * {@link Snapshot}.
 */
interface Penalty {
    /**
     * Returns the rate from above, for the measure that the nodes are.
     *
     * @param range at least the supremum of r over all overlaps, less its infimum
     * @param accuracy about how far above the rate the result may be
     */
    double fromAbove(double[] r, double[] slack, double range, double accuracy);

    /** Returns a smooth stand-in for the rate, for a search, and adds its derivatives to the last two arrays. */
    double smoothed(double[] r, double[] slack, double[] byR, double[] bySlack);
}
