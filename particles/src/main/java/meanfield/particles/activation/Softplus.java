package meanfield.particles.activation;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import meanfield.core.Checks;
import meanfield.core.kernel.Elementwise;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Polynomial;
import meanfield.core.kernel.Vectors;

/** log(1 + e^(βx))/β, with β the sharpness. Its derivatives are polynomials in tanh(βx/2). */
record Softplus(double sharpness) implements Activation {
    private static final List<Polynomial> DERIVATIVES = List.of(Polynomial.of(0.5, 0.5), Polynomial.of(0.25, 0, -0.25));

    Softplus {
        Checks.require(
                sharpness >= 1e-3 && sharpness <= 1e6, "sharpness must be between 1e-3 and 1e6, not " + sharpness);
    }

    @Override
    public void evaluate(int order, double[] x, double[] out, int length) {
        if (order > 0) {
            Kernels.get().tanh(sharpness / 2, x, out, length);
            Kernels.get().polynomial(DERIVATIVES.get(order - 1), out, out, length);
            if (order == 2) {
                Vectors.scale(sharpness, out, 0, length);
            }
        } else if (sharpness == 1) {
            Elementwise.softplus(x, out, length);
        } else {
            double[] scaled = Arrays.copyOf(x, length);
            Vectors.scale(sharpness, scaled);
            Elementwise.softplus(scaled, out, length);
            Vectors.scale(1 / sharpness, out, 0, length);
        }
    }

    @Override
    public Optional<Blur> blur(double error) {
        return Optional.of(Blur.logistic(false, 1 / sharpness, error));
    }

    @Override
    public double terms(double length, double level) {
        return Sigmoid.TANH.terms(length * sharpness / 2, level);
    }

    @Override
    public String toString() {
        return sharpness == 1 ? "softplus" : "softplus of sharpness " + sharpness;
    }
}
