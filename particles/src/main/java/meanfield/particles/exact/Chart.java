package meanfield.particles.exact;

import java.util.Arrays;
import java.util.function.BiConsumer;
import meanfield.core.kernel.Kernels;
import org.hipparchus.util.FastMath;

/** The coordinates in which the nodes of a rule are stepped. */
public enum Chart {
    /** The reduced neurons (a, s) themselves. */
    CARTESIAN {
        @Override
        double[] toState(double[] nodes) {
            return nodes;
        }

        @Override
        public double[] toNodes(double[] state) {
            return state;
        }

        @Override
        void move(BiConsumer<double[], double[]> flow, double[] state, double[] slope) {
            flow.accept(state, slope);
        }
    },

    /**
     * For one overlap, u = asinh(α/s), so that α = tanh u and u′ = U′(α). A node that converges to a pole moves at a
     * steady speed here, and so does not limit the length of a step.
     */
    MERCATOR {
        @Override
        double[] toState(double[] nodes) {
            double[] state = new double[nodes.length / 2];
            Arrays.setAll(state, i -> FastMath.asinh(nodes[2 * i] / nodes[2 * i + 1]));
            return state;
        }

        @Override
        public double[] toNodes(double[] state) {
            double[] growth = new double[state.length];
            for (int i = 0; i < state.length; i++) {
                growth[i] = Math.max(-FARTHEST, Math.min(FARTHEST, state[i]));
            }
            Kernels.get().exp(growth, growth.length);
            double[] nodes = new double[2 * state.length];
            for (int i = 0; i < state.length; i++) {
                double u = state[i];
                double decay = 1 / growth[i];
                // The series keeps the relative precision of an overlap near an unstable equator.
                double sinh = Math.abs(u) < 0.01 ? u + u * u * u * (1.0 / 6 + u * u / 120) : (growth[i] - decay) / 2;
                nodes[2 * i + 1] = 2 / (growth[i] + decay);
                nodes[2 * i] = sinh * nodes[2 * i + 1];
            }
            return nodes;
        }

        @Override
        void move(BiConsumer<double[], double[]> flow, double[] state, double[] slope) {
            double[] nodes = toNodes(state);
            double[] velocities = new double[nodes.length];
            flow.accept(nodes, velocities);
            for (int i = 0; i < state.length; i++) {
                slope[i] = velocities[2 * i] - nodes[2 * i] * velocities[2 * i + 1] / nodes[2 * i + 1];
            }
        }
    };

    /** A node beyond this u is taken to be here, where 1 − α is 2e-13 and dividing by s is still accurate. */
    private static final double FARTHEST = 15;

    static Chart of(Span span) {
        return span.rank() == 1 && span.rest() > 0 ? MERCATOR : CARTESIAN;
    }

    abstract double[] toState(double[] nodes);

    /** Returns the reduced neurons, one after another. They must not be changed. */
    public abstract double[] toNodes(double[] state);

    /** Writes the derivative of the state, given the flow that writes the velocities of reduced neurons. */
    abstract void move(BiConsumer<double[], double[]> flow, double[] state, double[] slope);
}
