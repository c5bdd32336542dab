package meanfield.flow.law;

import java.util.List;
import java.util.random.RandomGenerator;

/** The law of Y that a flow should reach. Implementations are immutable, so threads can share them. */
public interface Target {
    /** Returns the number of coordinates of Y. */
    int dimension();

    /** Returns an exact draw of Y. */
    double[] draw(RandomGenerator random);

    /** Returns independent exact draws, one a row. */
    default double[][] draw(int count, RandomGenerator random) {
        double[][] rows = new double[count][];
        for (int row = 0; row < count; row++) {
            rows[row] = draw(random);
        }
        return rows;
    }

    /**
     * Returns the law of Y given that signal Y + noise Z = x, for a standard Gaussian Z.
     *
     * @param signal at least 0; at 0 the posterior is the target itself
     * @param noise above 0
     * @param x a point of this target's dimension
     */
    Posterior posterior(double signal, double noise, double[] x);

    /** Returns the places at which the mass gathers, if any. A search looks at them and at the borders between them. */
    default List<double[]> landmarks() {
        return List.of();
    }

    /** Returns where the paths to this target start and end. Unless overridden, it goes by the mean and covariance. */
    default Reach reach() {
        Posterior whole = posterior(0, 1, new double[dimension()]);
        return Mixture.of(new Gaussian(whole.mean(), whole.covariance())).reach();
    }

    /** Returns the same law with posteriors to about five digits, if that saves much time; else this. */
    default Target loosened() {
        return this;
    }

    /** Returns roughly the relative error of a posterior. */
    default double accuracy() {
        return 1e-14;
    }

    /** Returns roughly the most that one {@link #posterior} costs, in terms of a sum, so that jobs can be sized. */
    default double termsPerPosterior() {
        return dimension();
    }
}
