package meanfield.particles.infinite;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Trajectory;
import meanfield.particles.exact.Nodes;
import meanfield.propagator.system.Eigenbasis;
import meanfield.propagator.system.Interaction;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.SolverHints;
import meanfield.propagator.volterra.Continuum;

/**
 * D − H at infinite width, on the gaps that are a harmonic of one degree in the neuron's direction. The unknowns are
 * the gap's components at quadrature nodes that follow the flow, times the root of each node's mass, so that the plain
 * norm is that of L²(ρ). H has small rank, and {@link #hFactor} gives it.
 */
public final class HarmonicBlock implements LinearSystem, Continuum {
    /** Up to this size, solving for the whole of Ψ beats a search for its norm. */
    private static final int LARGEST_DENSE = 64;

    private static final double J_ACCURACY = 1e-4;

    private final Harmonics harmonics;
    private final Flow flow;
    private final Trajectory path;
    private final double[] roots;
    private final int order;
    private final Optional<LinearSystem> onFewerNodes;

    /** The path is that of these nodes (α, s). */
    public HarmonicBlock(
            Harmonics harmonics, Flow flow, Trajectory path, Nodes nodes, Optional<LinearSystem> onFewerNodes) {
        this.onFewerNodes = onFewerNodes;
        this.harmonics = harmonics;
        this.flow = flow;
        this.path = path;
        roots = Arrays.stream(nodes.masses()).map(Math::sqrt).toArray();
        order = nodes.order();
    }

    /** Returns ℓ. */
    public int degree() {
        return harmonics.degree();
    }

    /** Returns the number of eigenfunctions that make up H, which its rank does not exceed. */
    public int rank() {
        return harmonics.count();
    }

    /** Returns the natural logarithm of the number of copies of this block in the whole system. */
    public double logMultiplicity() {
        return harmonics.logMultiplicity();
    }

    @Override
    public int size() {
        return roots.length * blockSize();
    }

    @Override
    public int blockSize() {
        return harmonics.components();
    }

    @Override
    public BlockDiagonal d(double time) {
        double[] rates = rates(time);
        int size = blockSize();
        double[] blocks = new double[rates.length * size];
        for (int node = 0; node < roots.length; node++) {
            for (int k = 0; k < size; k++) {
                blocks[(node * size + k) * size + k] = rates[node * size + k];
            }
        }
        return BlockDiagonal.wrap(roots.length, size, blocks);
    }

    @Override
    public LinearOperator h(double time) {
        return Interaction.ofFactor(features(time).factor());
    }

    @Override
    public boolean isStored() {
        return size() <= LARGEST_DENSE;
    }

    @Override
    public SolverHints hints() {
        return SolverHints.of(this).withGaugeBlockSize(blockSize());
    }

    @Override
    public void requireDefinedOn(double start, double end) {
        path.stateAt(start, 0, 1);
        path.stateAt(end, 0, 1);
    }

    /** The search approaches each supremum from below, so twice its accuracy is added. */
    @Override
    public double[] logJ(double[] starts, double end) {
        Amplification found = new Amplification(flow.slopes(), starts, end, J_ACCURACY);
        return IntStream.range(0, starts.length)
                .mapToDouble(start -> found.logNorm(start, blockSize()))
                .map(log -> log + 2 * J_ACCURACY * (1 + Math.abs(log)))
                .toArray();
    }

    @Override
    public Optional<LinearSystem> onFewerNodes() {
        return onFewerNodes;
    }

    @Override
    public boolean hasFiniteRank() {
        return !flow.cutOff();
    }

    /** Returns whether the rule of fewer nodes has the same eigenvalues of H to 1%, but for those near rounding. */
    public boolean resolvesH(double time) {
        Eigenbasis own = Eigenbasis.of(this, time);
        return onFewerNodes
                .map(fewer -> Eigenbasis.of(fewer, time))
                .filter(other -> IntStream.range(0, rank())
                        .allMatch(k -> Math.abs(own.value(k) - other.value(k))
                                <= 0.01 * own.value(k) + 10 * Eigenbasis.ROUNDING * own.value(0)))
                .isPresent();
    }

    Flow flow() {
        return flow;
    }

    int nodes() {
        return roots.length;
    }

    /** Returns the number of nodes in each cell. */
    int order() {
        return order;
    }

    /** Returns a bound on ‖D‖ + ‖H‖. */
    double pace(double time) {
        double[] factor = features(time).factor().data();
        return Vectors.largest(rates(time)) + Vectors.dot(factor, factor);
    }

    /** Returns the diagonal of D. */
    double[] rates(double time) {
        double[] nodes = path.stateAt(time);
        Slope slope = flow.slopes().apply(time);
        int size = blockSize();
        double[] rates = new double[size()];
        double[] own = new double[3];
        for (int node = 0; node < roots.length; node++) {
            slope.at(nodes[2 * node], own, 0);
            rates[node * size] = own[1];
            rates[node * size + size - 1] = own[size];
        }
        return rates;
    }

    double[] stepTimes() {
        return path.stepTimes();
    }

    Features features(double time) {
        double[] nodes = path.stateAt(time);
        double[] values = new double[roots.length * rank()];
        double[] gradients = new double[size() * rank()];
        for (int node = 0; node < roots.length; node++) {
            harmonics.at(nodes[2 * node], nodes[2 * node + 1], roots[node], values, gradients, node);
        }
        Vectors.scale(StrictMath.exp(-logMultiplicity() / 2), gradients);
        Matrix noise = Matrix.wrap(roots.length, rank(), values).transpose();
        if (degree() == 0) {
            // The number of neurons is fixed, so their mean carries no noise.
            double[] means = noise.apply(roots);
            noise = noise.minus(Matrix.from(rank(), roots.length, (n, node) -> means[n] * roots[node]));
        }
        return new Features(Matrix.wrap(size(), rank(), gradients), noise);
    }

    /**
     * The eigenfunctions at the nodes.
     *
     * @param factor G, with H = G Gᵀ
     * @param noise Φ, which takes white noise on the nodes to √(m N) times the error of the sampled function
     */
    record Features(Matrix factor, Matrix noise) {}
}
