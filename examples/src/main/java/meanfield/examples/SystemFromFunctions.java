package meanfield.examples;

import meanfield.core.linear.Matrix;
import meanfield.propagator.Analysis;
import meanfield.propagator.AnalysisResult;
import meanfield.propagator.Norms;
import meanfield.propagator.Propagators;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.system.FunctionSystem;
import meanfield.propagator.system.LinearSystem;

/** A system given as Java functions: D oscillates with mean 0, and H is switched on at time 10. */
public final class SystemFromFunctions {
    private SystemFromFunctions() {}

    public static void main(String[] arguments) {
        LinearSystem system = FunctionSystem.of(
                        2,
                        t -> Matrix.diagonal(Math.cos(t), -Math.cos(t)),
                        t -> Matrix.from(2, 2, (i, j) -> t < 10 ? 0 : 0.5))
                .withJumps(10);
        System.out.println(
                "Psi from 10 to 12: " + Propagators.of(system).psi(12, 10).toMatrix());

        AnalysisResult result = Analysis.of(Bounds.GRONWALL, Bounds.LOG_NORM).run(system, TimeGrid.until(50, 1));
        Norms norms = result.norms().orElseThrow();
        System.out.printf("log norms at 50: J %.3f, Psi %.3f%n", norms.logJ()[1], norms.logPsi()[1]);
        result.bounds()
                .forEach((key, bound) ->
                        System.out.printf("%s %.3f%n", key, bound.logBound().orElseThrow()));
    }
}
