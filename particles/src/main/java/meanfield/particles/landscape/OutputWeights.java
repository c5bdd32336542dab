package meanfield.particles.landscape;

import java.util.Arrays;
import java.util.List;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;

/** The fixed a_i of f(x) = mean_i a_i σ(w_i·x): a list that repeats along the neurons. */
public final class OutputWeights {
    private final double[] cycle;
    private final boolean allOne;

    public OutputWeights(List<Double> cycle) {
        this.cycle = cycle.stream().mapToDouble(Double::doubleValue).toArray();
        allOne = Arrays.stream(this.cycle).allMatch(weight -> weight == 1);
    }

    /** Returns each neuron's vector times its weight. With all weights 1, that is the argument itself. */
    public Points times(Points vectors) {
        return allOne ? vectors : vectors.scaledBy(scaled(1, vectors.count()));
    }

    /** Multiplies by its weight the stretch of the array that belongs to each neuron, from number {@code first} on. */
    public void scale(int first, double[] stretches, int length) {
        for (int i = 0; !allOne && i * length < stretches.length; i++) {
            Vectors.scale(cycle[(first + i) % cycle.length], stretches, i * length, length);
        }
    }

    /** Returns factor · a_i / width for each neuron. */
    public double[] shares(double factor, int width) {
        return scaled(factor / width, width);
    }

    /** Returns mean_i a_i values_i. */
    double mean(double[] values) {
        double[] terms = values.clone();
        scale(0, terms, 1);
        return Vectors.sum(terms) / terms.length;
    }

    private double[] scaled(double factor, int width) {
        double[] weights = new double[width];
        Arrays.fill(weights, factor);
        scale(0, weights, 1);
        return weights;
    }
}
