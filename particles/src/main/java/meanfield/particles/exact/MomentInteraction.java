package meanfield.particles.exact;

import java.util.Arrays;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Polynomial;
import meanfield.core.kernel.Vectors;
import org.hipparchus.util.CombinatoricsUtils;

/**
 * The interaction for a polynomial kernel, at a cost linear in the nodes. By the multinomial theorem,
 * E q(a·b + s s′ t) = Σ_k strength_k x_k(a, s) x_k(b, s′) over the monomials x_k, so ρ acts through its moments alone.
 */
final class MomentInteraction implements Interaction {
    private final Monomials monomials;
    private final int rank;
    private final double[] masses;
    private final double[] strengths;

    MomentInteraction(Polynomial kernel, Span span, Nodes nodes) {
        rank = span.rank();
        masses = nodes.masses();
        monomials = new Monomials(rank, span.reducedDimension(), kernel.degree());
        strengths = new double[monomials.count()];
        for (int term = 0; term < strengths.length; term++) {
            int degree = monomials.degree(term);
            double strength = kernel.coefficient(degree);
            for (int variable = 0; variable < rank; degree -= monomials.power(term, variable++)) {
                strength *= CombinatoricsUtils.binomialCoefficientDouble(degree, monomials.power(term, variable));
            }
            // What is left of the degree is the power of t, and this is its mean.
            for (int power = 0; power < degree; power += 2) {
                strength *= (power + 1.0) / (power + span.rest());
            }
            strengths[term] = strength;
        }
    }

    @Override
    public double[] summarise(Points nodes) {
        return monomials.moments(nodes, masses, strengths);
    }

    @Override
    public Repulsion field(double[] moments) {
        double[] coefficients = new double[strengths.length];
        Arrays.setAll(coefficients, term -> -strengths[term] * moments[term]);
        return new Field(coefficients, -Vectors.dot(coefficients, 0, moments, 0, coefficients.length));
    }

    private final class Field implements Repulsion {
        private final double[] coefficients;
        private final double square;

        Field(double[] coefficients, double square) {
            this.coefficients = coefficients;
            this.square = square;
        }

        @Override
        public double square() {
            return square;
        }

        @Override
        public double[] values(Points targets) {
            return monomials.evaluate(targets, coefficients)[0];
        }

        @Override
        public void addGradients(Points targets, Points gradients) {
            double[][] slopes = monomials.evaluate(targets, derivatives(coefficients, targets.dimension()));
            for (int i = 0; i < targets.count(); i++) {
                for (int k = 0; k < slopes.length; k++) {
                    gradients.data()[gradients.offset(i) + k] += slopes[k][i] * inner(targets, i, k);
                }
            }
        }

        @Override
        public void addHessians(Points targets, Points hessians) {
            double[][] slopes = derivatives(coefficients, targets.dimension());
            for (int row = 0; row < slopes.length; row++) {
                double[][] curves = monomials.evaluate(targets, derivatives(slopes[row], row + 1));
                double[] own =
                        row < rank ? new double[targets.count()] : monomials.evaluate(targets, slopes[row])[0];
                for (int i = 0; i < targets.count(); i++) {
                    int at = hessians.offset(i) + row * (row + 1) / 2;
                    for (int k = 0; k <= row; k++) {
                        hessians.data()[at + k] += curves[k][i] * inner(targets, i, row) * inner(targets, i, k);
                    }
                    hessians.data()[at + row] += 2 * own[i];
                }
            }
        }

        private double[][] derivatives(double[] polynomial, int variables) {
            double[][] derivatives = new double[variables][];
            Arrays.setAll(derivatives, variable -> monomials.derivative(polynomial, variable));
            return derivatives;
        }

        /** Returns the derivative of a variable in its own coordinate: 1 for an overlap, and 2s for s². */
        private double inner(Points targets, int point, int variable) {
            return variable < rank ? 1 : 2 * targets.data()[targets.offset(point) + variable];
        }
    }
}
