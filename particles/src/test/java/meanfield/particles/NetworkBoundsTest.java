package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.bound.Status;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.volterra.Corollaries;
import meanfield.propagator.volterra.Factorisation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkBoundsTest {
    private static final TimeGrid GRID = TimeGrid.until(1, 1);
    private static final Activation H4 = Activation.hermite(0, 0, 0, 0, 1);

    @ParameterizedTest
    @EnumSource(Space.class)
    void aSmallNetworkGetsEveryBoundAndOneGaugeForEachNeuron(Space space) {
        Coupling run = run(new Model(space, Activation.erf(), Teacher.singleIndex(3)), 3, GRID);
        double truth = run.propagators().psi(1, 0).logNorm();
        Function<Bound, BoundResult> results = Bounds.on(run.linearisation(), GRID, Progress.NONE);
        for (Bound bound : Bounds.all()) {
            BoundResult result = results.apply(bound);
            if (bound == Bounds.BURTON) {
                assertThat(result.condition().orElseThrow()).isGreaterThan(2);
            } else {
                assertThat(result.logBound().orElseThrow()).as(bound.key()).isGreaterThanOrEqualTo(truth);
            }
        }
        assertThat(results.apply(Bounds.DIAGONAL).gauge().orElseThrow().width()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void noLowerBoundIsAboveTheWholeCondition(int seed) {
        Activation activation = seed % 3 == 0 ? H4 : Activation.tanh();
        Teacher teacher = Teacher.singleIndex(4);
        Model model = new Model(
                seed % 2 == 0 ? Space.SPHERE : Space.EUCLIDEAN,
                activation,
                seed <= 2 ? teacher.draw(40, seed, activation) : teacher);
        Coupling run = Simulation.of(model)
                .width(3)
                .seed(seed)
                .limit(Limit.particles(model.draw(12, seed)))
                .time(GRID)
                .run();
        Corollaries corollaries = new Corollaries(run.linearisation(), 0, 1);
        for (Factorisation kind : Factorisation.values()) {
            assertThat(corollaries.atLeast(kind, Progress.NONE).value())
                    .as(kind.name())
                    .isPositive()
                    .isLessThanOrEqualTo(corollaries.evaluate(kind).condition().largest());
        }
    }

    @Test
    void aLargeNetworkIsShownToFailAllFiveConditions() {
        TimeGrid grid = TimeGrid.until(8, 1).withTolerance(1e-6);
        LinearSystem system = run(new Model(Space.SPHERE, H4, Teacher.singleIndex(10)), 64, grid)
                .linearisation();
        Function<Bound, BoundResult> results = Bounds.on(system, grid, Progress.NONE);
        for (Bound bound : Bounds.all().subList(2, 7)) {
            BoundResult result = results.apply(bound);
            assertThat(result.status()).as(bound.key()).isEqualTo(Status.FAILS);
            assertThat(result.conditionAtLeast().orElseThrow().failsBy()).isPresent();
            assertThat(result.reason().orElseThrow()).contains("too large: it needs 576");
        }
    }

    static Stream<Model> modelsWithAFactor() {
        Activation mixed = Activation.hermite(0.3, -0.5, 0, 0.7, -0.4);
        Samples table = Teacher.singleIndex(4).draw(5, 1, Activation.tanh());
        return Stream.of(
                new Model(Space.SPHERE, H4, Teacher.singleIndex(3)),
                new Model(Space.SPHERE, mixed, Teacher.singleIndex(3)).withOutputWeights(2, -1),
                new Model(Space.EUCLIDEAN, mixed, Teacher.singleIndex(3)),
                new Model(Space.SPHERE, Activation.hermite(0, 1), Teacher.singleIndex(30)),
                new Model(Space.SPHERE, Activation.tanh(), table),
                new Model(Space.EUCLIDEAN, Activation.softplus(), table).withOutputWeights(2, -1));
    }

    @ParameterizedTest
    @MethodSource("modelsWithAFactor")
    void theFactorOfHMultipliesOutToH(Model model) {
        LinearSystem whole = run(model, 20, TimeGrid.until(0.1, 1)).linearisation();
        for (LinearSystem system : List.of(whole, whole.hints().compressed())) {
            Matrix factor = system.hFactor(0.07).orElseThrow();
            Matrix error = factor.times(factor.transpose()).minus(system.h(0.07).toMatrix());
            assertThat(error.rowSumNorm()).isLessThan(1e-11);
        }
    }

    @Test
    void aWideNetworkOnAShortTableGetsTheWholeOfCorollaryFive() {
        Samples table = Teacher.singleIndex(4).draw(4, 1, Activation.tanh());
        Coupling run = run(new Model(Space.SPHERE, Activation.tanh(), table), 200, GRID);
        BoundResult result = Bounds.COR5_2.evaluate(run.linearisation(), GRID);
        assertThat(result.logBound().orElseThrow())
                .isGreaterThan(run.propagators().psi(1, 0).logNorm());
        assertThat(new Corollaries(run.linearisation(), 0, 1)
                        .atLeast(Factorisation.COR5_2, Progress.NONE)
                        .value())
                .isPositive()
                .isLessThan(result.condition().orElseThrow());
        assertThat(Bounds.BURTON.evaluate(run.linearisation(), GRID).status()).isEqualTo(Status.NOT_APPLICABLE);
    }

    private static Coupling run(Model model, int width, TimeGrid grid) {
        Limit limit = Limit.whyNotExact(model).isEmpty() ? Limit.exact() : Limit.particles(model.draw(2 * width, 1));
        return Simulation.of(model).width(width).limit(limit).time(grid).run();
    }
}
