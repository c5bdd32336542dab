package meanfield.flow.field;

import java.util.Arrays;
import meanfield.core.Checks;
import meanfield.core.NumericalException;
import meanfield.core.linear.Matrix;
import meanfield.flow.field.ProbabilityPath.Coefficients;
import meanfield.flow.law.Posterior;
import meanfield.flow.law.Target;

/**
 * The field (4) that carries a standard Gaussian along the path to the target.
 *
 * <p>With c = a′ − aσ′/σ it is v = (σ′/σ) x + c E[Y], and ∇v = (σ′/σ) I + c (a/σ²) Cov(Y). Those two terms are large
 * and opposite when σ is small, so the same values are computed from the density p of X_t, as v = a′ E[Y] − σσ′ ∇ log
 * p and ∇v = (a′a/σ²) Cov(Y) − σσ′ ∇² log p.
 */
public record ExactField(Target target, ProbabilityPath path) implements VectorField {
    @Override
    public int dimension() {
        return target.dimension();
    }

    /** Returns the field of {@link Target#loosened}, which is enough for a search. */
    public ExactField loosened() {
        return new ExactField(target.loosened(), path);
    }

    /** Returns the law of Y given X_t = x. */
    public Posterior posterior(double time, double... x) {
        return posterior(path.at(time), x);
    }

    @Override
    public double[] velocity(double time, double... points) {
        Coefficients at = path.at(time);
        int dimension = dimension();
        Checks.requireSize("x", points.length, Math.max(1, points.length / dimension) * (long) dimension);
        double[] velocities = new double[points.length];
        for (int from = 0; from < points.length; from += dimension) {
            Posterior posterior = posterior(at, Arrays.copyOfRange(points, from, from + dimension));
            writeVelocity(at, posterior, velocities, from);
        }
        return finite(time, velocities);
    }

    /** Returns v_t from a posterior at that time. */
    public double[] velocity(double time, Posterior posterior) {
        double[] velocity = new double[dimension()];
        writeVelocity(path.at(time), posterior, velocity, 0);
        return finite(time, velocity);
    }

    @Override
    public Matrix jacobian(double time, double... x) {
        Posterior posterior = posterior(time, x);
        return jacobian(time, posterior.covariance(), posterior.curvature());
    }

    /** Returns ∇v_t from the second moments of a posterior at that time. */
    public Matrix jacobian(double time, double[][] covariance, double[][] curvature) {
        Coefficients at = path.at(time);
        double gain = at.signal() / (at.noise() * at.noise());
        Matrix jacobian = Matrix.from(
                dimension(),
                dimension(),
                (i, j) -> at.velocity(gain * covariance[i][j], -at.noise() * curvature[i][j]));
        finite(time, jacobian.data());
        return jacobian;
    }

    private Posterior posterior(Coefficients at, double[] x) {
        Checks.requireSize("x", x.length, dimension());
        Checks.requireFinite("x", x);
        return target.posterior(at.signal(), at.noise(), x);
    }

    private static void writeVelocity(Coefficients at, Posterior posterior, double[] velocities, int from) {
        for (int axis = 0; axis < posterior.mean().length; axis++) {
            velocities[from + axis] =
                    at.velocity(posterior.mean()[axis], -at.noise() * posterior.score()[axis]);
        }
    }

    private static double[] finite(double time, double[] values) {
        for (double value : values) {
            if (!Double.isFinite(value)) {
                throw NumericalException.at(time, "the field leaves the range of a double; rescale the target or x");
            }
        }
        return values;
    }
}
