package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SharedLimitTest {
    private static final Simulation BASE = Simulation.of(
                    new Model(Space.SPHERE, Activation.hermite(0, 0, 1), Teacher.singleIndex(4)))
            .time(TimeGrid.until(1, 2));

    static Stream<Limit> limits() {
        return Stream.of(Limit.exact(), Limit.particles(32));
    }

    @ParameterizedTest
    @MethodSource("limits")
    void theSecondRunSolvesNoLimitAndHasItsOwnBits(Limit limit) {
        Limit shared = new SharedLimit().of(limit);
        Set<String> first = new HashSet<>();
        Set<String> second = new HashSet<>();
        BASE.width(4)
                .limit(shared)
                .progress((stage, fraction) -> first.add(stage))
                .run();
        Coupling run = BASE.width(8)
                .limit(shared)
                .progress((stage, fraction) -> second.add(stage))
                .run();

        assertThat(first).contains("limit");
        assertThat(second).isNotEmpty().doesNotContain("limit");
        assertThat(run.functionError())
                .isEqualTo(BASE.width(8).limit(limit).run().functionError());
    }
}
