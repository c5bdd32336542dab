package meanfield.particles;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import org.hipparchus.util.CombinatoricsUtils;

/**
 * A few functions φ_k of a neuron whose products add up to the kernel: K(w, v) = Σ_k φ_k(w) φ_k(v). Their gradients at
 * the neurons are the columns of a factor of H.
 */
sealed interface Features {
    /** With more, the work in the rank of H is out of reach at any useful width. */
    int MOST = 128;

    int count();

    /** Writes ∇φ_k(w) for each k, one after another, into an array of zeros. */
    void gradients(double[] neuron, double[] out);

    /** Returns the features of a short table, or of a polynomial activation with a teacher in this few dimensions. */
    static Optional<Features> of(Model model, int dimension) {
        if (model.data() instanceof Samples samples) {
            return samples.inputs().rows() <= MOST
                    ? Optional.of(new Rows(model.activation(), samples.inputs()))
                    : Optional.empty();
        }
        return model.activation().degree().isPresent() ? Hermite.of(model, dimension) : Optional.empty();
    }

    /** Returns for each k the field of ∇φ_k at these neurons. */
    default List<Points> gradients(Points neurons) {
        int dimension = neurons.dimension();
        List<Points> fields = IntStream.range(0, count())
                .mapToObj(k -> new Points(neurons.count(), dimension))
                .toList();
        neurons.forEach(i -> {
            double[] all = new double[count() * dimension];
            gradients(Arrays.copyOfRange(neurons.data(), neurons.offset(i), neurons.offset(i) + dimension), all);
            for (int k = 0; k < fields.size(); k++) {
                System.arraycopy(all, k * dimension, fields.get(k).data(), neurons.offset(i), dimension);
            }
        });
        return fields;
    }

    /** φ_k(w) = σ(w·x_k)/√n, for the n rows x_k of a table. */
    record Rows(Activation activation, Matrix inputs) implements Features {
        @Override
        public int count() {
            return inputs.rows();
        }

        @Override
        public void gradients(double[] neuron, double[] out) {
            double[] slopes = new double[count()];
            activation.evaluate(1, inputs.apply(neuron), slopes, count());
            for (int k = 0, at = 0; k < count(); k++, at += neuron.length) {
                Vectors.addScaled(slopes[k] / Math.sqrt(count()), inputs.data(), at, out, at, neuron.length);
            }
        }
    }

    /**
     * The coefficients of x ↦ σ(w·x) in the orthonormal Hermite polynomials of R^d: φ_α(w) = g_|α|(w) w^α/√α!, where
     * g_k(w) = E σ⁽ᵏ⁾(w·x). By the heat equation, the derivative of g_k in |w|²/2 is g_(k+2).
     */
    final class Hermite implements Features {
        /** g_k at length 1. */
        private final double[] means;

        /** Each α as its |α| coordinates, in rising order. */
        private final List<int[]> monomials = new ArrayList<>();

        private Hermite(double[] means) {
            this.means = means;
        }

        private static Optional<Features> of(Model model, int dimension) {
            int degree = model.activation().degree().orElseThrow();
            if (degree > MOST) {
                return Optional.empty();
            }
            Matrix expansion = model.activation().expansion(new double[] {1}, Math.max(1, degree - 1));
            double[] means = new double[degree + 3];
            for (int k = 1; k <= degree; k++) {
                means[k] = expansion.get(k, 0) * Math.sqrt(CombinatoricsUtils.factorialDouble(Math.max(0, k - 2)));
            }
            means[0] = expansion.get(0, 0);
            Hermite features = new Hermite(means);
            boolean[] needed = new boolean[means.length];
            for (int k = degree; k >= 0; k--) {
                needed[k] = means[k] != 0 || (model.space() == Space.EUCLIDEAN && needed[k + 2]);
                if (needed[k]) {
                    features.addMonomials(new int[k], 0, dimension);
                }
            }
            return features.count() <= MOST ? Optional.of(features) : Optional.empty();
        }

        /** Adds those that begin with so many of these coordinates, and stops once there are too many. */
        private void addMonomials(int[] coordinates, int known, int dimension) {
            if (known == coordinates.length) {
                monomials.add(coordinates.clone());
                return;
            }
            for (int next = known == 0 ? 0 : coordinates[known - 1]; next < dimension && count() <= MOST; next++) {
                coordinates[known] = next;
                addMonomials(coordinates, known + 1, dimension);
            }
        }

        @Override
        public int count() {
            return monomials.size();
        }

        @Override
        public void gradients(double[] neuron, double[] out) {
            double heat = (Vectors.dot(neuron, neuron) - 1) / 2;
            for (int index = 0, at = 0; index < count(); index++, at += neuron.length) {
                int[] coordinates = monomials.get(index);
                // The product rule, one coordinate at a time. The repeats of a coordinate count up to its factorial.
                double value = 1;
                for (int k = 0, repeats = 0; k < coordinates.length; k++) {
                    repeats = k > 0 && coordinates[k] == coordinates[k - 1] ? repeats + 1 : 1;
                    double factor = neuron[coordinates[k]] / Math.sqrt(repeats);
                    Vectors.scale(factor, out, at, neuron.length);
                    out[at + coordinates[k]] += value / Math.sqrt(repeats);
                    value *= factor;
                }
                Vectors.scale(mean(coordinates.length, heat), out, at, neuron.length);
                Vectors.addScaled(value * mean(coordinates.length + 2, heat), neuron, 0, out, at, neuron.length);
            }
        }

        /** Returns g_k where (|w|² − 1)/2 is the heat, by Taylor's series, which ends. */
        private double mean(int order, double heat) {
            double sum = 0;
            double power = 1;
            for (int step = 0; order + 2 * step < means.length; step++) {
                sum += means[order + 2 * step] * power;
                power *= heat / (step + 1);
            }
            return sum;
        }
    }
}
