package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;

import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NetworkBoundsTest {
    private static final TimeGrid GRID = TimeGrid.until(1, 1);

    @ParameterizedTest
    @EnumSource(Space.class)
    void aSmallNetworkGetsEveryBoundAndOneGaugeForEachNeuron(Space space) {
        Coupling run = run(space, 3, 3);
        double truth = run.propagators().psi(1, 0).logNorm();
        for (Bound bound : Bounds.all()) {
            BoundResult result = bound.evaluate(run.linearisation(), GRID);
            assertThat(result.logBound().orElse(truth)).as(bound.key()).isGreaterThanOrEqualTo(truth);
        }
        assertThat(Bounds.COR5_2.evaluate(run.linearisation(), GRID).logBound()).isPresent();
        assertThat(Bounds.DIAGONAL
                        .evaluate(run.linearisation(), GRID)
                        .gauge()
                        .orElseThrow()
                        .width())
                .isEqualTo(3);
    }

    @Test
    void aLargeNetworkIsToldTheSizeThatABoundWouldNeed() {
        Linearisation system = run(Space.SPHERE, 128, 5).linearisation();
        for (Bound bound : Bounds.all().subList(2, 7)) {
            assertThat(bound.evaluate(system, GRID).reason().orElseThrow()).contains("too large: it needs 512");
        }
    }

    private static Coupling run(Space space, int width, int dimension) {
        Model model = new Model(space, Activation.erf(), Teacher.singleIndex(dimension));
        return Simulation.of(model).width(width).time(GRID).run();
    }
}
