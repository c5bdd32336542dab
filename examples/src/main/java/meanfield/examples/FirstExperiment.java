package meanfield.examples;

import meanfield.particles.Coupling;
import meanfield.particles.Model;
import meanfield.particles.Simulation;
import meanfield.particles.Space;
import meanfield.particles.Teacher;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;

/** How far 64 neurons drift from their limit, and how much the dynamics amplifies a perturbation. */
public final class FirstExperiment {
    private FirstExperiment() {}

    public static void main(String[] arguments) {
        Model model = new Model(Space.SPHERE, Activation.hermite(0, 0, 0, 0, 1), Teacher.singleIndex(8));
        TimeGrid grid = TimeGrid.until(4, 8);
        Coupling run = Simulation.of(model).width(64).time(grid).run();

        double logPsi = run.propagators().psi(4, 0).logNorm();
        BoundResult gronwall = Bounds.GRONWALL.evaluate(run.linearisation(), grid);
        BoundResult diagonal = Bounds.DIAGONAL.evaluate(run.linearisation(), grid);
        System.out.printf("coupling error %.3f%n", run.couplingError()[8]);
        System.out.printf(
                "log norm of Psi %.3f, diagonal %.3f, Gronwall %.3f%n",
                logPsi, diagonal.logBound().orElseThrow(), gronwall.logBound().orElseThrow());
    }
}
