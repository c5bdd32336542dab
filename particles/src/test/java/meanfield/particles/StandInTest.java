package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Stepper;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;
import org.hipparchus.special.Erf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandInTest {
    private static final Model QUARTIC =
            new Model(Space.SPHERE, Activation.hermite(0, 0, 0, 0, 1), Teacher.singleIndex(6));
    private static final TimeGrid GRID = new TimeGrid(0, 3, 2, 1e-5);

    /** The narrow stand-in is four times the network, where independent particles make a square 25% too high. */
    @ParameterizedTest
    @CsvSource({"0, 15, 0.02", "256, 20, 0.04", "128, 40, 0.08"})
    void theErrorsHaveNoBiasAndTheirBarsCoverTheExactLimit(int particles, int seeds, double mostBias) {
        Tally function = new Tally();
        Tally coupling = new Tally();
        Tally loss = new Tally();
        Limit truth = new SharedLimit().of(Limit.exact());
        for (int seed = 1; seed <= seeds; seed++) {
            Simulation simulation = Simulation.of(QUARTIC).width(32).seed(seed).time(GRID);
            Coupling exact = simulation.limit(truth).run();
            Coupling run = simulation
                    .limit(particles == 0 ? Limit.particles() : Limit.particles(particles))
                    .run();
            function.add(run.functionErrorEstimate(), exact.functionError(), 0);
            coupling.add(run.couplingErrorEstimate(), exact.couplingError(), 1);
            loss.add(run.meanFieldLossEstimate(), exact.meanFieldLoss(), 0);
            assertThat(run.couplingError()[0]).isCloseTo(0, within(1e-15));
        }
        for (Tally tally : List.of(function, coupling, loss)) {
            tally.checkBiasAndCoverage(mostBias);
            // Where the parts are narrower than the network, the coupling error's bars are wide on purpose.
            if (tally != coupling || particles != 128) {
                tally.checkBarsAreNotTooWide();
            }
        }
    }

    @Test
    void theNormAndThePredictionHaveBarsThatCoverTheExactLimit() {
        Tally norm = new Tally();
        Tally prediction = new Tally();
        Limit truth = new SharedLimit().of(Limit.exact());
        for (int seed = 1; seed <= 10; seed++) {
            Simulation simulation = Simulation.of(QUARTIC).width(6).seed(seed).time(new TimeGrid(0, 1, 2, 1e-6));
            Coupling exact = simulation.limit(truth).run();
            Coupling run =
                    simulation.limit(Limit.particles(256)).requirePropagator().run();
            List<double[]> parts = run.alongParts((part, progress) -> new double[][] {logPsi(part)}).stream()
                    .map(rows -> rows[0])
                    .toList();
            norm.add(Estimate.of(logPsi(run), parts), logPsi(exact), 1);
            prediction.add(run.linearisedCouplingErrorEstimate(), exact.linearisedCouplingError(), 1);
        }
        norm.check(0.03);
        prediction.check(0.03);
    }

    /**
     * With σ(x) = x and rows of unit covariance, u = mean a_i w_i has u′ = c (b − u), where c = mean a_i². The limit starts
     * at u = 0, and a step of descent multiplies the network's u − b by 1 − cη.
     */
    @Test
    void descentOnATableWithUnequalWeightsMeetsItsClosedForm() {
        double[] target = {0.5, -1};
        Samples table = Samples.of(Matrix.of(new double[] {1, 1}, new double[] {1, -1}), new double[] {-0.5, 1.5});
        Model model = new Model(Space.EUCLIDEAN, Activation.hermite(0, 1), table).withOutputWeights(2, -1, 1);
        double rate = 2;
        double step = 0.01;
        Tally function = new Tally();
        Tally coupling = new Tally();
        for (int seed = 1; seed <= 20; seed++) {
            Matrix start = model.draw(30, seed);
            Coupling run = Simulation.of(model)
                    .neurons(start)
                    .seed(seed)
                    .descent(Descent.plain(step).withoutFlow())
                    .time(new TimeGrid(0, 1, 2, 1e-6))
                    .run();
            double[] squares = new double[3];
            double[] gaps = new double[3];
            for (int axis = 0; axis < 2; axis++) {
                double first = 0;
                for (int i = 0; i < 30; i++) {
                    first += model.outputWeights().get(i % 3) * start.get(i, axis) / 30;
                }
                for (int k = 0; k < 3; k++) {
                    double gap = target[axis] * Math.exp(-rate * k / 2)
                            + (first - target[axis]) * Math.pow(1 - rate * step, 50 * k);
                    squares[k] += gap * gap;
                    gaps[k] += (gap - first) * (gap - first) / rate;
                }
            }
            function.add(run.functionErrorEstimate(), squares, 0);
            coupling.add(
                    run.couplingErrorEstimate(),
                    Arrays.stream(gaps).map(Math::sqrt).toArray(),
                    1);
        }
        function.check(0.02);
        coupling.check(0.02);
    }

    @Test
    void itWidensUntilTheAccuracyIsMetAndSharesEachWidth() {
        Simulation simulation = Simulation.of(QUARTIC).width(16).time(new TimeGrid(0, 0.5, 1, 1e-4));
        Coupling loose = simulation.limit(Limit.particlesToAccuracy(0.5)).run();
        Coupling tight = simulation.limit(Limit.particlesToAccuracy(0.005)).run();
        assertThat(loose.notes()).singleElement().asString().contains("1,024 particles");
        assertThat(loose.largestRelativeError()).isGreaterThan(0.005);
        assertThat(tight.largestRelativeError()).isLessThan(0.005);

        SharedLimit shared = new SharedLimit();
        assertThat(simulation
                        .limit(shared.of(Limit.particlesToAccuracy(0.005)))
                        .run()
                        .functionError())
                .isEqualTo(tight.functionError());
        assertThat(simulation
                        .limit(shared.of(Limit.particlesToAccuracy(0.5)))
                        .run()
                        .couplingError())
                .isEqualTo(loose.couplingError());
    }

    @Test
    void itWidensToSixtyFourTimesTheNetworkOrAsFarAsMemoryAllows() {
        Limit first = Limit.particles().plan(QUARTIC, 100, false, 1e12);
        Limit widest = first.widened(1, 1000).orElseThrow();
        assertThat(first.drawnParticles()).isEqualTo(1024);
        assertThat(first.widened(0.09, 1000).orElseThrow().drawnParticles()).isEqualTo(2048);
        assertThat(first.widened(0.05, 1000)).isEmpty();
        assertThat(widest.drawnParticles()).isEqualTo(6400);
        assertThat(widest.widened(1, 1000)).isEmpty();
        assertThat(Limit.particles().plan(QUARTIC, 100, false, 1).drawnParticles())
                .isEqualTo(400);
        assertThat(first.widened(1, 3).orElseThrow().drawnParticles()).isEqualTo(2048);
        assertThat(first.widened(1, 1.9)).isEmpty();
        assertThat(widest(2e7)).isEqualTo(widest(3e7)).isEqualTo(2048);
    }

    /** With output weights of both signs, ReLU neurons keep arriving at the origin. Each would take dozens of steps. */
    @Test
    void arrivalsAtTheOriginAreNotResolvedOneByOne() {
        Model model = new Model(Space.EUCLIDEAN, Activation.relu(), Teacher.singleIndex(3)).withOutputWeights(1, -1);
        Matrix particles = model.draw(128, 1);
        double[] losses = new double[2];
        int[] steps = new int[2];
        List<Dynamics> both = List.of(new Dynamics(model, 1e-8), new Dynamics(model, 1e-8).ofStandIn(128));
        for (int each = 0; each < 2; each++) {
            Stepper stepper = both.get(each).particles(particles, 0, potential -> {});
            for (; stepper.time() < 12; steps[each]++) {
                stepper.step(12);
            }
            losses[each] = both.get(each).loss(Matrix.wrap(128, 3, stepper.state()));
        }
        assertThat(losses[1]).isCloseTo(losses[0], withinPercentage(0.2));
        assertThat(steps[1]).isLessThan(steps[0] / 5);
    }

    /** In R^d a polynomial neuron that acts on nothing can reach infinity, in the field of a few particles. */
    @Test
    void aStandInWhosePartDivergesWidens() {
        Model model = new Model(Space.EUCLIDEAN, Activation.hermite(0, 0, 0, 0, 1), Teacher.singleIndex(4));
        Coupling run = Simulation.of(model)
                .width(3)
                .seed(3)
                .limit(Limit.particles(12))
                .time(new TimeGrid(0, 1, 1, 1e-4))
                .run();
        assertThat(run.notes()).singleElement().asString().contains("1,024 particles");
    }

    @Test
    void scrambledPointsFillEachSliceOfEachAxisOnce() {
        int count = 64;
        int dimension = 5;
        Matrix points =
                new ScrambledSobol(count, dimension).gaussian(new Random(1)).transpose();
        for (int axis = 0; axis < dimension; axis++) {
            assertThat(Arrays.stream(points.row(axis))
                            .mapToInt(x -> (int) (count * (1 + Erf.erf(x * Math.sqrt(dimension / 2.0))) / 2))
                            .sorted()
                            .toArray())
                    .isEqualTo(IntStream.range(0, count).toArray());
        }
    }

    private static int widest(double bytes) {
        return Limit.particles()
                .plan(QUARTIC, 100, false, bytes)
                .widest()
                .orElseThrow()
                .drawnParticles();
    }

    private static double[] logPsi(Coupling run) {
        return run.propagators().norms(run.times()).logPsi();
    }

    /** Estimates beside their true values. */
    private static final class Tally {
        private final List<Double> relativeErrors = new ArrayList<>();
        private final List<Double> scores = new ArrayList<>();

        void add(Estimate estimate, double[] truth, int firstOutput) {
            for (int k = firstOutput; k < truth.length; k++) {
                double error = estimate.values()[k] - truth[k];
                relativeErrors.add(error / truth[k]);
                scores.add(Math.abs(error) / estimate.standardError().orElseThrow()[k]);
            }
        }

        void check(double mostBias) {
            checkBiasAndCoverage(mostBias);
            checkBarsAreNotTooWide();
        }

        /**
         * With 7 degrees of freedom, two standard errors cover 91%. The margin is for a few dozen runs.
         */
        void checkBiasAndCoverage(double mostBias) {
            assertThat(relativeErrors.stream()
                            .mapToDouble(error -> error)
                            .average()
                            .orElseThrow())
                    .isCloseTo(0, within(mostBias));
            assertThat(shareWithin(2)).isGreaterThanOrEqualTo(0.8);
        }

        /** Half a standard error should cover 37%. */
        void checkBarsAreNotTooWide() {
            assertThat(shareWithin(0.5)).isLessThan(0.85);
        }

        private double shareWithin(double errors) {
            return (double) scores.stream().filter(score -> score <= errors).count() / scores.size();
        }
    }
}
