package meanfield.flow.law;

/**
 * The law of Y given X = x, where X = a Y + σ Z has density p.
 *
 * <p>The score and the curvature follow from the mean and the covariance, but only by a subtraction that loses every
 * digit as σ shrinks, so each target gives them in a stable form of its own. Second moments may be computed only when
 * asked for. Callers must not change the arrays.
 */
public interface Posterior {
    /** Returns E[Y]. */
    double[] mean();

    /** Returns ∇ log p(x) = (a E[Y] - x) / σ². */
    double[] score();

    /** Returns Cov(Y). */
    double[][] covariance();

    /** Returns ∇² log p(x) = (a² Cov(Y) / σ² - I) / σ². */
    double[][] curvature();
}
