package meanfield.propagator.lyapunov;

import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;
import meanfield.core.linear.Subspace;

/**
 * Ritz pairs of (M − level) x = a B x, for a gauged matrix M and B = shift − its local part. B is positive definite, so
 * no eigenvalue of M is above the level exactly when no a is above 0.
 *
 * <p>At a good gauge nearly every neuron has an eigenvalue of M close to the top, and those hide the few that the
 * coupling raises. Here they all gather at a = −1, and the others stand clear.
 */
final class Pencil {
    private final GaugedMatrix matrix;
    private final Subspace subspace;
    private double shift;
    private UnaryOperator<double[]> inverse;

    /** The shift must be above every eigenvalue of the local part. */
    Pencil(GaugedMatrix matrix, double shift) {
        this.matrix = matrix;
        this.shift = shift;
        subspace = new Subspace(matrix, true);
        inverse = matrix.local().resolvent(shift);
    }

    double shift() {
        return shift;
    }

    void shiftTo(double shift) {
        this.shift = shift;
        inverse = matrix.local().resolvent(shift);
    }

    int dimension() {
        return subspace.dimension();
    }

    void extend(List<double[]> directions) {
        subspace.extend(directions);
    }

    /** Keeps only the span of these modes. */
    void shrink(List<Mode> modes) {
        subspace.shrink(modes.stream().map(mode -> mode.coordinates).toList());
    }

    /** Returns B⁻¹ times a random vector, which is largest where the local part is nearest to the shift. */
    double[] randomVector(Random random) {
        return inverse.apply(matrix.randomForce(random));
    }

    /** Returns the largest Ritz value of M itself, which is at most its top eigenvalue. */
    double topEigenvalueFromBelow() {
        return projection().topEigenvalue();
    }

    /** Returns up to so many Ritz pairs, from the largest a down. */
    List<Mode> modes(double level, int count) {
        Spectrum metric =
                Spectrum.of(subspace.projection(GaugedMatrix.LOCAL).times(-1).plusIdentity(shift));
        double least = 1e-15 * metric.value(0);
        Matrix root = metric.map(value -> 1 / Math.sqrt(Math.max(value, least)));
        Spectrum spectrum =
                Spectrum.of(root.times(projection().plusIdentity(-level)).times(root));
        return IntStream.range(0, Math.min(count, spectrum.size()))
                .mapToObj(rank -> new Mode(level, spectrum.value(rank), root.apply(spectrum.vector(rank))))
                .toList();
    }

    private Matrix projection() {
        return subspace.projection(GaugedMatrix.LOCAL).plus(subspace.projection(GaugedMatrix.COUPLING));
    }

    /** A Ritz pair with xᵀBx = 1. It holds until the subspace shrinks. */
    final class Mode {
        final double value;
        final double[] vector;

        /** B⁻¹ times the residual, which is the direction in which the vector improves. */
        final double[] correction;

        /** The norm of the residual under B⁻¹. Some eigenvalue is within this of the value. */
        final double residual;

        private final double[] coordinates;

        private Mode(double level, double value, double[] coordinates) {
            this.value = value;
            this.coordinates = coordinates;
            vector = subspace.vector(coordinates);
            double[] rest = subspace.image(GaugedMatrix.COUPLING, coordinates);
            Vectors.addScaled(1 + value, subspace.image(GaugedMatrix.LOCAL, coordinates), rest);
            Vectors.addScaled(-level - value * shift, vector, rest);
            correction = inverse.apply(rest);
            residual = Math.sqrt(Math.max(0, Vectors.dot(rest, correction)));
        }

        /** Adds a multiple of −∂(xᵀMx)/∂r′ and one of ∂(xᵀMx)/∂r. */
        void addDerivatives(double slopeFactor, double[] bySlope, double valueFactor, double[] byValue) {
            double[] slopes = subspace.image(GaugedMatrix.SLOPE, coordinates);
            int group = vector.length / bySlope.length;
            for (int i = 0; i < bySlope.length; i++) {
                bySlope[i] += slopeFactor * Vectors.dot(vector, i * group, vector, i * group, group);
                byValue[i] += valueFactor * Vectors.dot(vector, i * group, slopes, i * group, group);
            }
        }
    }
}
