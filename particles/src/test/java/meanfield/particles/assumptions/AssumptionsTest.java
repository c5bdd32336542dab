package meanfield.particles.assumptions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.stream.IntStream;
import meanfield.core.Progress;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;
import meanfield.particles.Coupling;
import meanfield.particles.Limit;
import meanfield.particles.Linearisation;
import meanfield.particles.Model;
import meanfield.particles.Simulation;
import meanfield.particles.Space;
import meanfield.particles.Teacher;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssumptionsTest {
    /**
     * With σ(x) = x, one neuron that starts on the equator has α = tanh t, L = 2 − 2α, D = 1 − α, H = 1, and
     * J_{t,s} = e^(t−s) cosh s / cosh t. Its angle from the equator is arcsin α.
     */
    @Test
    void oneLinearNeuronFollowsItsClosedForms() {
        Matrix start = Matrix.of(new double[] {0, 0.6, 0.8});
        Coupling run = Simulation.of(new Model(Space.SPHERE, Activation.hermite(0, 1), Teacher.singleIndex(3)))
                .neurons(start)
                .limit(Limit.particles(start))
                .time(TimeGrid.until(2, 2))
                .run();
        double alpha = Math.tanh(1);
        double j = Math.E / Math.cosh(1);
        Convexity convexity = Convexity.of(run, 0.5, Progress.NONE);
        Incoherence incoherence = Incoherence.of(run, 0.5, 2, Progress.NONE);

        assertThat(Stability.logJMax(run, Progress.NONE)[1]).isCloseTo(Math.log(j), within(1e-6));
        assertThat(convexity.largestTopEigenvalue()[1]).isCloseTo(1 - alpha, within(1e-6));
        assertThat(convexity.meanDistance()[1])
                .isCloseTo(2 * Math.sin((Math.asin(Math.tanh(2)) - Math.asin(alpha)) / 2), within(1e-6));
        assertThat(convexity.nearShare()).containsExactly(0, 1, 1);
        assertThat(convexity.constant()[1]).isCloseTo(-Math.sqrt((1 - alpha) / 2), within(1e-6));
        assertThat(incoherence.jh()[1]).isCloseTo(j, within(1e-6));
        assertThat(incoherence.djh()[1]).isCloseTo((1 - alpha) * j, within(1e-6));
        assertThat(incoherence.near()[0]).isZero();
        assertThat(incoherence.near()[1]).isCloseTo(j, within(1e-6));
    }

    /**
     * With σ(x) = x the uniform start has D_i = −α_i and H_ij = P_i P_j/m. The same gap on every neuron, orthogonal to
     * them all, gives H its norm of 1, and one such gap on a single neuron gives the 1-norm of 1.
     */
    @ParameterizedTest
    @CsvSource({"8", "10000"})
    void alongTheExactLimitTheDimensionCostsNothing(int dimension) {
        Matrix start = Matrix.from(2, dimension, (i, k) -> k == 0 ? 0.6 - 1.2 * i : k == i + 1 ? 0.8 : 0);
        Coupling run = Simulation.of(new Model(Space.SPHERE, Activation.hermite(0, 1), Teacher.singleIndex(dimension)))
                .neurons(start)
                .time(new TimeGrid(0, 0.1, 1, 1e-6))
                .run();
        assertThat(Convexity.of(run, 1, Progress.NONE).topEigenvalues().row(0))
                .containsExactly(new double[] {-0.6, 0.6}, within(1e-5));
        Incoherence incoherence = Incoherence.of(run, 1, 1, Progress.NONE);
        assertThat(incoherence.jh()[0]).isCloseTo(1, within(1e-3));
        assertThat(incoherence.djh()[0]).isCloseTo(0.6, within(1e-3));
        assertThat(incoherence.near()[0]).isCloseTo(1, within(1e-3));
    }

    /** In R^d, σ(x) = x gives D = 0 and H = 11ᵀ/m ⊗ I, whose top eigenvectors are spread evenly. */
    @Test
    void aLinearNetworkHasNoLocalHessianAndADelocalisedInteraction() {
        Coupling run = Simulation.of(new Model(Space.EUCLIDEAN, Activation.hermite(0, 1), Teacher.singleIndex(2)))
                .width(5)
                .limit(Limit.particles(9))
                .time(TimeGrid.until(1, 1))
                .run();
        InteractionSpectrum spectrum = InteractionSpectrum.of(run, 3, Progress.NONE);
        assertThat(IntStream.range(0, 3)
                        .mapToDouble(rank -> spectrum.eigenvalue(rank)[1])
                        .toArray())
                .containsExactly(new double[] {1, 1, 0}, within(1e-9));
        assertThat(spectrum.participation()[1]).isCloseTo(1, within(1e-9));
        assertThat(Stability.logJMax(run, Progress.NONE)).containsExactly(new double[] {0, 0}, within(1e-12));
        assertThat(Incoherence.of(run, 1, 1, Progress.NONE).djh()).containsExactly(new double[] {0, 0}, within(1e-12));
    }

    /** A tangent space of dimension 2 lets the vector in the 1-norm be found by trying every angle. */
    @ParameterizedTest
    @CsvSource({"12, 1", "140, 2", "140, 3"})
    void theMatrixFreeMeasuresAgreeWithDenseMatrices(int width, int seed) {
        Model model = new Model(Space.SPHERE, Activation.hermite(0, 0, 0.3, 0, 1), Teacher.singleIndex(3));
        Coupling run = Simulation.of(model)
                .width(width)
                .seed(seed)
                .limit(Limit.particles(60))
                .time(TimeGrid.until(3, 2))
                .run();
        Linearisation system = run.linearisation();
        Matrix jh = run.propagators().j(1.5, 0).toMatrix().times(system.h(0).toMatrix());
        Matrix gaps = system.neurons(1.5).minus(system.neurons(3));
        int[] near = IntStream.range(0, width)
                .filter(i -> Vectors.norm(gaps.row(i)) <= 0.1)
                .toArray();
        assertThat(near.length).isStrictlyBetween(0, width);

        Incoherence.Pair pair =
                Incoherence.of(run, 0.1, 1, Progress.NONE).pairs().get(1);
        assertThat(pair.jh()).isCloseTo(jh.norm(), withinPercentage(1e-3));
        assertThat(pair.djh()).isCloseTo(system.d(1.5).toMatrix().times(jh).norm(), withinPercentage(1e-3));
        assertThat(pair.near()).isCloseTo(sumNorm(jh, near), withinPercentage(0.02));

        int last = system.drift().chunks() - 1;
        assertThat(system.driftOf(last * system.drift().blocksPerChunk() + 5, 1.1)
                        .data())
                .containsExactly(system.drift().at(1.1, last).block(5).data(), within(1e-12));

        Convexity convexity = Convexity.of(run, 0.1, Progress.NONE);
        var d = system.d(1.5);
        double worst = Arrays.stream(near)
                .mapToDouble(i -> d.block(i).topEigenvalue())
                .max()
                .orElseThrow();
        assertThat(convexity.constant()[1]).isCloseTo(-worst / Math.sqrt(run.meanFieldLoss()[1]), within(1e-9));

        Spectrum dense = Spectrum.of(system.h(1.5).toMatrix());
        InteractionSpectrum spectrum = InteractionSpectrum.of(run, 2, Progress.NONE);
        assertThat(spectrum.eigenvalue(0)[1]).isCloseTo(dense.value(0), within(1e-8));
        assertThat(spectrum.eigenvalue(1)[1]).isCloseTo(dense.value(1), within(1e-8));
        double[] top = dense.vector(0);
        double fourthPowers = IntStream.range(0, width)
                .mapToDouble(i -> Math.pow(Math.hypot(top[2 * i], top[2 * i + 1]), 4))
                .sum();
        assertThat(spectrum.participation()[1]).isCloseTo(1 / (width * fourthPowers), within(1e-4));
    }

    private static double sumNorm(Matrix matrix, int[] neurons) {
        double largest = 0;
        for (int column = 0; column < matrix.columns(); column += 2) {
            for (int step = 0; step < 180; step++) {
                double cos = Math.cos(Math.toRadians(step));
                double sin = Math.sin(Math.toRadians(step));
                double sum = 0;
                for (int i : neurons) {
                    double x = cos * matrix.get(2 * i, column) + sin * matrix.get(2 * i, column + 1);
                    double y = cos * matrix.get(2 * i + 1, column) + sin * matrix.get(2 * i + 1, column + 1);
                    sum += Math.sqrt(x * x + y * y);
                }
                largest = Math.max(largest, sum);
            }
        }
        return largest;
    }
}
