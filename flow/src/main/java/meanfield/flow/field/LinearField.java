package meanfield.flow.field;

import java.util.Arrays;
import meanfield.core.Checks;
import meanfield.core.linear.Matrix;

/**
 * The field v(x) = λx + ε on the line. Example 2.2 uses it to show that Grönwall's exponential cannot be avoided.
 *
 * @param rate λ
 * @param error ε
 */
public record LinearField(double rate, double error) implements VectorField {
    public LinearField {
        Checks.requireFinite("rate and error", rate, error);
    }

    /** Returns |ε| (e^λ − 1) / λ, the W1 distance between the samples of this field and of the one with ε = 0. */
    public double distanceFromUnperturbed() {
        return Math.abs(error) * (rate == 0 ? 1 : Math.expm1(rate) / rate);
    }

    @Override
    public int dimension() {
        return 1;
    }

    @Override
    public double[] velocity(double time, double... points) {
        return Arrays.stream(points).map(x -> rate * x + error).toArray();
    }

    @Override
    public Matrix jacobian(double time, double... x) {
        return Matrix.diagonal(rate);
    }
}
