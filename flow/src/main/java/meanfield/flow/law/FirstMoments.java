package meanfield.flow.law;

/** The part of a posterior that every velocity needs, and that is therefore filled in at once. */
abstract class FirstMoments implements Posterior {
    final double[] mean;
    final double[] score;

    FirstMoments(double[] mean, double[] score) {
        this.mean = mean;
        this.score = score;
    }

    FirstMoments(int dimension) {
        this(new double[dimension], new double[dimension]);
    }

    @Override
    public final double[] mean() {
        return mean;
    }

    @Override
    public final double[] score() {
        return score;
    }
}
