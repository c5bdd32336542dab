package meanfield.particles.activation;

import java.util.Arrays;
import java.util.Optional;
import meanfield.core.Checks;
import meanfield.core.linear.Matrix;

/** max(x, 0), with slope 0 at 0. */
record Relu() implements Activation {
    private static final double DENSITY_AT_0 = 1 / Math.sqrt(2 * Math.PI);

    @Override
    public void evaluate(int order, double[] x, double[] out, int length) {
        Checks.require(order < 2, "relu has no second derivative");
        for (int i = 0; i < length; i++) {
            out[i] = 0.5 * (x[i] + Math.abs(x[i]));
        }
        if (order == 1) {
            for (int i = 0; i < length; i++) {
                out[i] = Math.min(1, out[i] * Double.MAX_VALUE);
            }
        }
    }

    @Override
    public boolean isSmooth() {
        return false;
    }

    /** Its kernel and its Hermite coefficients have closed forms. */
    @Override
    public Optional<String> whyNoKernel() {
        return Optional.empty();
    }

    /** Under an expectation σ″ is a unit mass at 0, which picks out h_k(0). */
    @Override
    public Matrix expansion(double[] lengths, int terms) {
        double[] atZero = new double[terms];
        Arrays.setAll(atZero, k -> k < 2 ? 1 - k : -atZero[k - 2] * Math.sqrt((k - 1.0) / k));
        return Matrix.from(terms + 2, lengths.length, (row, j) -> switch (row) {
            case 0 -> DENSITY_AT_0 * lengths[j];
            case 1 -> 0.5;
            default -> DENSITY_AT_0 * atZero[row - 2] / lengths[j];
        });
    }

    @Override
    public Optional<Blur> blur(double error) {
        return Optional.of(Blur.RELU);
    }

    @Override
    public String toString() {
        return "relu";
    }
}
