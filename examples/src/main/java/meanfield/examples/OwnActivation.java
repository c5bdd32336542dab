package meanfield.examples;

import meanfield.core.Progress;
import meanfield.particles.Coupling;
import meanfield.particles.Model;
import meanfield.particles.Simulation;
import meanfield.particles.Space;
import meanfield.particles.Teacher;
import meanfield.particles.activation.Activation;
import meanfield.particles.assumptions.Convexity;
import meanfield.particles.assumptions.Stability;
import meanfield.propagator.TimeGrid;

/** Two assumptions of the theory, and Duhamel's formula, measured for an activation that the library does not have. */
public final class OwnActivation {
    private OwnActivation() {}

    public static void main(String[] arguments) {
        Activation sine =
                Activation.of("sine", x -> Math.sin(2 * x), x -> 2 * Math.cos(2 * x), x -> -4 * Math.sin(2 * x));
        Model model = new Model(Space.SPHERE, sine, Teacher.singleIndex(6));
        Coupling run = Simulation.of(model).width(32).time(TimeGrid.until(8, 4)).run();

        double[] logJMax = Stability.logJMax(run, Progress.NONE);
        double[] constant = Convexity.of(run, 0.1, Progress.NONE).constant();
        double[] remainder = run.duhamel().remainder();
        System.out.printf("log J_max %.3f, convexity constant %.3f%n", logJMax[4], constant[4]);
        System.out.printf("coupling error %.4f, of which not linear %.4f%n", run.couplingError()[4], remainder[4]);
    }
}
