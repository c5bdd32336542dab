package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import meanfield.particles.exact.Refinement;
import meanfield.particles.exact.Solution;
import meanfield.particles.landscape.Comparison;
import meanfield.particles.pair.Potential;
import meanfield.propagator.Analysis;
import meanfield.propagator.AnalysisResult;
import meanfield.propagator.Propagators;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.Bounds;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExactLimitTest {
    private static final Activation QUARTIC = Activation.hermite(0, 0, 0, 0, 1);

    /** Every rank, beside no further dimension, one and several; each activation; teachers that are long and unlike. */
    static Stream<Named<Model>> models() {
        return Stream.of(
                        model(Models.CUBIC, teacher(1, 2, 1)),
                        model(Models.CUBIC, teacher(2, 2, 1).withWeights(0.9, -0.4)),
                        model(Models.CUBIC, teacher(2, 3, 1.3).withActivation(Activation.relu())),
                        model(Models.CUBIC, teacher(3, 3, 1)),
                        model(Models.CUBIC, teacher(3, 4, 0.8)),
                        model(Models.CUBIC, teacher(3, 6, 1)),
                        model(Activation.relu(), teacher(1, 5, 1)),
                        model(Activation.relu(), teacher(2, 7, 2)),
                        model(Activation.relu(), teacher(1, 4, 1.5).withActivation(Activation.softplus())),
                        model(Activation.tanh(), teacher(2, 5, 2)),
                        model(Activation.erf(), teacher(1, 3, 1).withActivation(Models.CUBIC)),
                        model(Activation.softplus(), teacher(2, 4, 1)))
                .map(model -> Named.of(model.activation() + " in dimension " + model.dimension(), model));
    }

    /** For σ(x) = x on the circle, the mean neuron's length has r′ = (1 − r)(1 − r²)/2 (Ott and Antonsen, 2008). */
    @Test
    void linearNeuronsOnTheCircleFollowTheirClosedForm() {
        Model model = model(Activation.hermite(0, 1), teacher(1, 2, 1));
        double r = 1 - Math.sqrt(run(model, 1, new TimeGrid(0, 6, 1, 1e-11)).meanFieldLoss()[1]);
        assertThat(r / (1 - r) + 0.5 * Math.log((1 + r) / (1 - r))).isCloseTo(6, within(1e-8));
    }

    /** The losses come from separate programs with Gauss–Jacobi nodes. */
    @Test
    void theLossMatchesAnIndependentComputation() {
        Model quartic = model(QUARTIC, Teacher.singleIndex(6));
        assertThat(run(quartic, 1, new TimeGrid(0, 5, 2, 1e-10)).meanFieldLoss())
                .containsExactly(new double[] {0.9375, 0.2390708227088, 0.1396587055853}, within(2e-10));
        Model misspecified = model(
                Activation.hermite(0, 0.4, 0.6, 0.7),
                teacher(1, 8, 1).withActivation(Activation.hermite(0, 0.2, 0.8, 0.5)));
        assertThat(run(misspecified, 1, new TimeGrid(0, 4, 2, 1e-10)).meanFieldLoss())
                .containsExactly(new double[] {0.855, 0.3347103901526, 0.213549152992}, within(2e-10));
        Model odd = model(Activation.tanh(), Teacher.singleIndex(10));
        assertThat(run(odd, 1, TimeGrid.until(15, 1)).meanFieldLoss()[1]).isCloseTo(0.0038036529132, within(1e-9));
    }

    /** Equally spaced neurons are the trapezoid rule, which errs by the square of the spacing at ReLU's kink. */
    @ParameterizedTest
    @CsvSource({"1, true, 1e-8", "2, true, 1e-8", "1, false, 1e-5", "2, false, 1e-5"})
    void onTheCircleItIsTheNetworkOfEquallySpacedNeurons(int rank, boolean smooth, double error) {
        Model model = model(smooth ? Activation.tanh() : Activation.relu(), teacher(rank, 2, smooth ? 1 : 1.5));
        Matrix circle = Matrix.from(400, 2, (i, k) -> Math.cos(Math.PI * (i / 200.0 + k / 2.0)));
        Coupling run = Simulation.of(model)
                .neurons(circle)
                .time(new TimeGrid(0, 3, 1, error / 10))
                .run();
        assertThat(run.couplingError()[1]).isLessThan(error);
        assertThat(run.functionError()[1]).isLessThan(error);
        assertThat(run.meanFieldLoss()).containsExactly(run.loss(), within(error));
    }

    /** The squared errors fall like 1/m, so 32 times the width gains 32, give or take the noise of a few seeds. */
    @ParameterizedTest
    @MethodSource("models")
    void particlesConvergeToIt(Model model) {
        TimeGrid grid = new TimeGrid(0, 2, 1, 1e-4);
        Dynamics dynamics = new Dynamics(model, grid.tolerance());
        MeanField exact = Limit.exact().solve(dynamics, 1, 1, grid, Progress.NONE);
        double[] functionErrors = new double[2];
        double[] couplingErrors = new double[2];
        for (int seed = 0; seed < 12; seed++) {
            int wide = seed < 4 ? 1 : 0;
            Coupling run = new Coupling(
                    new Network(dynamics, model.draw(wide == 1 ? 256 : 8, seed), grid, Optional.empty(), 1),
                    exact,
                    Progress.NONE);
            functionErrors[wide] += run.functionError()[1] * (1 + wide);
            couplingErrors[wide] += Math.pow(run.couplingError()[1], 2) * (1 + wide);
        }
        assertThat(functionErrors[1]).isLessThan(functionErrors[0] / 8);
        assertThat(couplingErrors[1]).isLessThan(couplingErrors[0] / 8);
    }

    /** The plain system has whole blocks in other frames, from the same potential as a function on the whole sphere. */
    @ParameterizedTest
    @MethodSource("models")
    void adaptedFramesGiveTheSameSystemAsPlainOnes(Model model) {
        TimeGrid grid = new TimeGrid(0, 1.5, 3, 1e-9);
        Dynamics dynamics = new Dynamics(model, grid.tolerance());
        MeanField exact = Limit.exact().solve(dynamics, 1, 1, grid.withTolerance(1e-4), Progress.NONE);
        Matrix start = model.draw(2, 5);
        Coupling adapted = new Coupling(new Network(dynamics, start, grid, Optional.empty(), 1), exact, Progress.NONE);
        Coupling plain =
                new Coupling(new Network(dynamics, start, grid, Optional.empty(), 1), new Plain(exact), Progress.NONE);
        Matrix vectors = Models.gaussian(1, 2, model.dimension());
        assertThat(carry(adapted, vectors)).containsExactly(carry(plain, vectors), within(1e-5));
        assertThat(adapted.couplingError()).containsExactly(plain.couplingError(), within(1e-7));
        assertThat(adapted.linearisedCouplingError()).containsExactly(plain.linearisedCouplingError(), within(1e-6));

        Analysis analysis = Analysis.of(Bounds.GRONWALL, Bounds.LOG_NORM);
        AnalysisResult fast = analysis.run(adapted.linearisation(), grid);
        AnalysisResult slow = analysis.run(plain.linearisation(), grid);
        assertThat(fast.norms().orElseThrow().logJ())
                .containsExactly(slow.norms().orElseThrow().logJ(), within(1e-5));
        assertThat(fast.norms().orElseThrow().logPsi())
                .containsExactly(slow.norms().orElseThrow().logPsi(), within(1e-5));
        slow.bounds()
                .forEach((key, bound) -> assertThat(
                                fast.bounds().get(key).logBound().orElseThrow())
                        .isCloseTo(bound.logBound().orElseThrow(), within(1e-3)));
    }

    /** J is the derivative of where a coupled neuron ends by where it starts, also for one that starts in the span. */
    @ParameterizedTest
    @MethodSource("models")
    void jIsTheDerivativeOfTheCoupledFlow(Model model) {
        TimeGrid grid = new TimeGrid(0, 1, 1, 1e-11);
        Dynamics dynamics = new Dynamics(model, grid.tolerance());
        MeanField exact = Limit.exact().solve(dynamics, 1, 1, grid.withTolerance(1e-3), Progress.NONE);
        double[] inSpan = ((Teacher) model.data()).neurons().times(-1).row(0);
        Vectors.normalise(inSpan);
        Matrix start = Matrix.of(model.draw(1, 2).row(0), inSpan);
        Function<Matrix, Linearisation> from =
                neurons -> new Linearisation(dynamics, neurons, exact, grid, Progress.NONE);
        Linearisation system = from.apply(start);
        double[] coordinates = Models.gaussian(2, 1, system.size()).data();
        Matrix tangents = system.toTangents(0, coordinates);
        Matrix ahead = from.apply(start.plusTimes(1e-5, tangents)).neurons(1);
        Matrix behind = from.apply(start.plusTimes(-1e-5, tangents)).neurons(1);
        assertThat(system.toTangents(1, Propagators.of(system).j(1, 0).apply(coordinates))
                        .data())
                .containsExactly(ahead.minus(behind).times(0.5e5).data(), within(3e-5));
    }

    /** A linear part far below rounding hides the symmetry, so that the nodes cover the whole hemisphere. */
    @ParameterizedTest
    @CsvSource({"1, 5, 0", "2, 2, 0", "2, 2, 0.5", "2, 3, 0", "2, 6, 0", "2, 6, 0.5", "3, 3, 0", "3, 3, 0.5", "3, 5, 0"
    })
    void nodesOnOneSideOfASymmetryGiveTheSameLimit(int rank, int dimension, double slant) {
        Teacher teacher = Teacher.of(Matrix.from(rank, dimension, (i, k) -> i == k ? 1 - 0.1 * i : k == 0 ? slant : 0));
        TimeGrid grid = new TimeGrid(0, 0.4, 1, 1e-7);
        Solution part = solve(model(Activation.hermite(0, 0, 0.5, 0, 1), teacher), grid);
        Solution whole = solve(model(Activation.hermite(0, 1e-30, 0.5, 0, 1), teacher), grid);
        assertThat(part.mesh().nodes(4).start())
                .isNotEqualTo(whole.mesh().nodes(4).start());
        assertThat(part.loss(0.4)).isCloseTo(whole.loss(0.4), within(1e-6));

        int size = part.model().span().reducedDimension();
        Points neurons = Space.SPHERE.points(Models.gaussian(1, 5, size).data(), size);
        Function<Solution, double[]> derivatives = solution -> {
            Points gradients = new Points(5, size);
            Points hessians = new Points(5, size * (size + 1) / 2);
            solution.potential(0.4).addGradients(neurons, gradients);
            solution.potential(0.4).addHessians(neurons, hessians);
            return Vectors.join(gradients.data(), hessians.data());
        };
        assertThat(derivatives.apply(part)).containsExactly(derivatives.apply(whole), within(1e-5));
    }

    /** For σ(x) = x the loss is (1 − α)², and as d grows every neuron has α′ = (1 − α)(1 − α²), up to O(1/d). */
    @Test
    void tenThousandDimensionsRunWithThePropagator() {
        TimeGrid grid = new TimeGrid(0, 2, 2, 1e-6);
        Coupling run = run(model(Activation.hermite(0, 1), teacher(1, 10_000, 1)), 3, grid);
        double overlap = 1 - Math.sqrt(run.meanFieldLoss()[2]);
        assertThat(overlap / (1 - overlap) / 2 + Math.log((1 + overlap) / (1 - overlap)) / 4)
                .isCloseTo(2, within(1e-3));
        assertThat(run.linearisation().hints().compressed().size()).isEqualTo(3 * 4);
        assertThat(run.propagators().norms(run.times()).logPsi()[2])
                .isCloseTo(run.propagators().psi(2, 0).logNorm(), within(1e-4));
    }

    /** Late in this run, all the mass that still moves began within a sliver around the unstable equator. */
    @ParameterizedTest
    @CsvSource({"1, 32, 20, 1e-5", "2, 6, 3, 1e-4"})
    void theErrorIsWithinItsEstimateAndTheTolerance(int rank, int dimension, double end, double tolerance) {
        Model model = model(QUARTIC, teacher(rank, dimension, 1));
        Solution coarse = solve(model, new TimeGrid(0, end, 1, tolerance));
        Solution fine = solve(model, new TimeGrid(0, end, 1, tolerance / 100));
        assertThat(coarse.error()).isLessThanOrEqualTo(tolerance);
        for (double time : TimeGrid.until(end, 40).times()) {
            assertThat(coarse.loss(time)).isCloseTo(fine.loss(time), within(coarse.error() + fine.error()));
        }
    }

    /**
     * By this time only neurons that began 5.5 standard deviations out have escaped. The loss comes from a separate
     * program with 6,001 equally spaced nodes out to 9 deviations.
     */
    @Test
    void rareNeuronsThatEscapeFirstCountInHighDimension() {
        Solution solution = solve(model(QUARTIC, Teacher.singleIndex(10_000)), new TimeGrid(0, 42, 1, 1e-8));
        assertThat(solution.loss(42)).isCloseTo(0.99999985935, within(1e-8));
    }

    /**
     * A small allowance of work stands for a still later end. The loss comes from a separate program.
     */
    @Test
    void aLossThatMissesTheToleranceIsWithinItsUncertainty() {
        TimeGrid grid = TimeGrid.until(200_000, 8);
        Solution solution = solve(model(QUARTIC, Teacher.singleIndex(1000)), grid, 1e9);
        double[] errors = Uncertainty.between(
                        losses(solution, grid), losses(solution.coarser().orElseThrow(), grid))
                .orElseThrow();
        assertThat(solution.loss(25_000)).isCloseTo(0.0161925, within(errors[1]));
        assertThat(errors[1]).isLessThan(0.004);
        assertThat(errors[0]).isLessThan(1e-12);
    }

    @ParameterizedTest
    @CsvSource({"1, 100, 12", "2, 20, 1.5"})
    void aLaterEndDoesNotSpoilEarlierTimes(int rank, int dimension, double early) {
        Model model = model(QUARTIC, Teacher.of(Matrix.from(rank, dimension, (i, k) -> i == k ? 1 : 0)));
        Solution alone = solve(model, TimeGrid.until(early, 1), 1e8);
        Solution late = solve(model, TimeGrid.until(16 * early, 16), 1e8);
        assertThat(late.error()).isGreaterThan(100 * alone.error());
        assertThat(late.loss(early)).isCloseTo(alone.loss(early), within(2 * alone.error()));
    }

    @Test
    void aToleranceOutOfReachEndsWithTheErrorReached() {
        assertThat(run(model(Models.CUBIC, teacher(1, 4, 1)), 1, new TimeGrid(0, 2, 1, 1e-8))
                        .notes())
                .isEmpty();
        assertThat(run(model(Activation.relu(), teacher(1, 2, 1)), 1, new TimeGrid(0, 0.5, 1, 1e-12))
                        .notes())
                .singleElement()
                .asString()
                .contains("estimated error", "1e-12");
    }

    @Test
    void aRunHasACoarserTwinOnlyIfItsLimitMissesTheTolerance() {
        assertThat(run(model(Models.CUBIC, teacher(1, 4, 1)), 2, TimeGrid.until(1, 1))
                        .withCoarserLimit())
                .isEmpty();
        Coupling fine = run(model(Activation.relu(), teacher(1, 2, 1)), 2, new TimeGrid(0, 0.5, 1, 1e-12));
        Coupling coarse = fine.withCoarserLimit().orElseThrow();
        assertThat(coarse.loss()).isEqualTo(fine.loss());
        assertThat(coarse.couplingError()[1])
                .isNotEqualTo(fine.couplingError()[1])
                .isCloseTo(fine.couplingError()[1], within(1e-4));
        assertThat(coarse.linearisedCouplingError()[1]).isCloseTo(fine.linearisedCouplingError()[1], within(1e-4));
    }

    @Test
    void theRankCountsDirectionsAndNotNeurons() {
        Matrix circle =
                Matrix.from(9, 2, (i, k) -> Math.cos(i + k * Math.PI / 2)).times(Models.gaussian(1, 2, 7));
        assertThat(Limit.whyNotExact(model(QUARTIC, Teacher.of(circle)))).isEmpty();
        assertThat(Limit.whyNotExact(model(QUARTIC, teacher(4, 7, 1).withWeights(1, 0, 1, 1))))
                .isEmpty();
        Teacher silent = Teacher.of(Matrix.from(1, 3, (i, k) -> 0));
        // Uniform neurons stay so, with E (w·v)² = 1/3, and the label is h_2(0) = −1/√2.
        assertThat(run(model(Activation.hermite(0, 0, 1), silent), 1, TimeGrid.until(1, 1))
                        .meanFieldLoss()[1])
                .isCloseTo(1.0 / 3 + 0.5, within(1e-9));
    }

    @Test
    void whereThereIsNoneTheDefaultSaysSoAndAskingForItIsRefused() {
        Map<String, Model> models = Map.of(
                "more than 3 dimensions",
                model(QUARTIC, teacher(4, 5, 1)),
                "not on the sphere",
                new Model(Space.EUCLIDEAN, Models.CUBIC, teacher(1, 3, 1)),
                "table of samples",
                new Model(Space.SPHERE, Models.CUBIC, Models.samples(1, 9, 3)),
                "output weights",
                model(QUARTIC, teacher(1, 3, 1)).withOutputWeights(1, -1));
        models.forEach((reason, model) -> {
            Simulation simulation = Simulation.of(model).width(2).time(TimeGrid.until(0.001, 1));
            assertThat(simulation.run().notes()).first().asString().contains(reason, "standard errors");
            assertThatThrownBy(simulation.limit(Limit.exact())::run).hasMessageContaining(reason);
        });
    }

    @Test
    void oneThreadAndSeveralGiveTheSameBits() {
        Model model = model(Models.CUBIC, teacher(3, 6, 1));
        Supplier<double[]> errors =
                () -> run(model, 300, new TimeGrid(0, 1, 2, 1e-6)).functionError();
        assertThat(Parallel.withThreads(5, errors)).isEqualTo(Parallel.withThreads(1, errors));
    }

    private static double[] carry(Coupling run, Matrix vectors) {
        Linearisation system = run.linearisation();
        return system.toTangents(1.5, run.propagators().psi(1.5, 0).apply(system.toCoordinates(0, vectors)))
                .data();
    }

    private static Solution solve(Model model, TimeGrid grid) {
        return Refinement.solve(ExactLimit.reduce(model, grid.tolerance()), grid, false, Progress.NONE);
    }

    private static Solution solve(Model model, TimeGrid grid, double mostWork) {
        return Refinement.solve(ExactLimit.reduce(model, grid.tolerance()), grid, false, mostWork, Progress.NONE);
    }

    private static double[] losses(Solution solution, TimeGrid grid) {
        return Arrays.stream(grid.times()).map(solution::loss).toArray();
    }

    private static Coupling run(Model model, int width, TimeGrid grid) {
        return Simulation.of(model).width(width).time(grid).run();
    }

    private static Model model(Activation activation, Teacher teacher) {
        return new Model(Space.SPHERE, activation, teacher);
    }

    private static Teacher teacher(int neurons, int dimension, double length) {
        return Teacher.of(
                model(QUARTIC, Teacher.singleIndex(dimension)).draw(neurons, 99).times(length));
    }

    /** The same limit, without its own way to follow neurons. */
    private record Plain(MeanField limit) implements MeanField {
        @Override
        public Potential potential(double time) {
            return limit.potential(time);
        }

        @Override
        public Comparison compare(Points network, double time) {
            return limit.compare(network, time);
        }

        @Override
        public double bytes() {
            return limit.bytes();
        }

        @Override
        public List<String> notes(int width) {
            return limit.notes(width);
        }
    }
}
