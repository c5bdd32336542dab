package meanfield.flow.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import meanfield.core.Checks;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;
import meanfield.flow.field.VectorField;

/** A ReLU network (17) from (x, t) to a velocity, in float32, with each output clipped. It is immutable. */
public final class Network implements VectorField {
    private final List<Layer> layers = new ArrayList<>();
    private final double clip;

    /**
     * Copies the layers.
     *
     * @param weights for each layer, one row of weights for each input and then a row of biases. The first layer's
     *     inputs are the coordinates of x and then t
     * @param clip the largest absolute value of an output; infinity for none
     */
    public Network(List<float[][]> weights, double clip) {
        Checks.require(!weights.isEmpty(), "a network needs at least one layer");
        Checks.require(clip > 0, "clip must be positive, not " + clip);
        this.clip = clip;
        for (float[][] rows : weights) {
            String name = "layer " + (layers.size() + 1);
            Checks.require(rows.length > 1 && rows[0].length > 0, name + " needs at least one input and one output");
            Layer layer = new Layer(rows.length - 1, rows[0].length);
            for (int input = 0; input < rows.length; input++) {
                Checks.requireSize("each row of " + name, rows[input].length, layer.outputs);
                for (int output = 0; output < layer.outputs; output++) {
                    Checks.requireFinite("each weight", rows[input][output]);
                    layer.weights[layer.index(input, output)] = rows[input][output];
                }
            }
            layer.transposeRows(0, layer.inputs);
            layers.add(layer);
        }
        for (int k = 0; k < layers.size(); k++) {
            int expected = k == 0 ? dimension() + 1 : layers.get(k - 1).outputs;
            Checks.requireSize("the input of layer " + (k + 1), layers.get(k).inputs, expected);
        }
    }

    /** Returns the right side of (15), e^{2L} log³n + (1 + e^{2L}) log²n + log n + 1, for n rows of data. */
    public static double clipLevel(double perturbation, long rows) {
        Checks.require(perturbation >= 0, "clip is the constant L, and must be at least 0, not " + perturbation);
        double log = Math.log((double) rows);
        return log == 0 ? 1 : Math.exp(2 * perturbation) * (log + 1) * log * log + log * log + log + 1;
    }

    /** Returns a copy of the layers, as the constructor takes them. */
    public List<float[][]> weights() {
        return layers.stream().map(layer -> layer.unpadded(layer.weights)).toList();
    }

    public double clip() {
        return clip;
    }

    @Override
    public int dimension() {
        return layers.get(layers.size() - 1).outputs;
    }

    @Override
    public int batchSize() {
        return 16;
    }

    /** Kinks and float32 make a tighter tolerance costly, and a trained field is far less accurate than this. */
    @Override
    public double tolerance() {
        return 1e-5;
    }

    @Override
    public double[] velocity(double time, double... points) {
        int dimension = dimension();
        int rows = Math.max(1, points.length / dimension);
        Checks.requireSize("x", points.length, (long) rows * dimension);
        Batch batch = new Batch(layers, rows, false);
        for (int row = 0; row < rows; row++) {
            setInput(batch, row, time, points, row * dimension);
        }
        batch.forward(rows);
        double[] velocities = new double[points.length];
        Arrays.setAll(velocities, i -> Math.max(-clip, Math.min(clip, batch.output(i / dimension, i % dimension))));
        return velocities;
    }

    @Override
    public Matrix jacobian(double time, double... x) {
        int dimension = dimension();
        Checks.requireSize("x", x.length, dimension);
        Batch batch = new Batch(layers, dimension, true);
        for (int row = 0; row < dimension; row++) {
            setInput(batch, row, time, x, 0);
        }
        batch.forward(dimension);
        for (int row = 0; row < dimension; row++) {
            batch.setOutputSlope(row, row, Math.abs(batch.output(row, row)) <= clip ? 1 : 0);
        }
        for (int level = layers.size() - 1; level >= 0; level--) {
            batch.backward(level, dimension);
        }
        return Matrix.from(dimension, dimension, batch::inputSlope);
    }

    private void setInput(Batch batch, int row, double time, double[] points, int offset) {
        for (int axis = 0; axis < dimension(); axis++) {
            batch.setInput(row, axis, points[offset + axis]);
        }
        batch.setInput(row, dimension(), time);
    }

    /**
     * Returns an upper bound on the Lipschitz constant in x, for every t and over all of space. It is never above the
     * product of the layers' norms, and usually well below.
     *
     * <p>It is the closed-form relaxation of Xu and Sivaranjani (ECLipsE, 2024). If a layer's input differences d obey
     * dᵀP⁻¹d ≤ |Δx|², and F = W P Wᵀ, then since ReLU's slopes lie in [0, 1] its outputs obey the same with P⁻¹ = λ I
     * − λ² F / 4, for any λ that keeps this positive definite. Here λ = 2 / ‖F‖.
     */
    public double lipschitzBound() {
        Matrix shape = Matrix.identity(dimension());
        for (int k = 0; ; k++) {
            Layer layer = layers.get(k);
            Matrix weights = Matrix.from(shape.rows(), layer.outputs, (i, j) -> layer.weights[layer.index(i, j)]);
            Spectrum image = Spectrum.of(weights.transpose().times(shape).times(weights));
            double top = image.value(0);
            if (k + 1 == layers.size() || top <= 0) {
                return Math.sqrt(Math.max(top, 0)) * (1 + 1e-9);
            }
            shape = image.map(value -> top / (2 - value / top));
        }
    }
}
