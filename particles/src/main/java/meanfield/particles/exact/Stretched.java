package meanfield.particles.exact;

import java.util.Arrays;
import java.util.OptionalInt;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;

/** x ↦ σ(length · x), which is what a teacher's neuron of that length applies along its direction. */
record Stretched(Activation activation, double length) implements Activation {
    @Override
    public void evaluate(int order, double[] x, double[] out, int count) {
        activation.evaluate(order, stretch(x), out, count);
        Vectors.scale(StrictMath.pow(length, order), out, 0, count);
    }

    @Override
    public boolean isSmooth() {
        return activation.isSmooth();
    }

    @Override
    public OptionalInt degree() {
        return activation.degree();
    }

    @Override
    public double terms(double of, double level) {
        return activation.terms(length * of, level);
    }

    @Override
    public Matrix expansion(double[] lengths, int terms) {
        Matrix own = activation.expansion(stretch(lengths), terms);
        return Matrix.from(
                own.rows(), own.columns(), (row, j) -> own.get(row, j) * StrictMath.pow(length, Math.min(row, 2)));
    }

    private double[] stretch(double[] x) {
        return Arrays.stream(x).map(each -> length * each).toArray();
    }
}
