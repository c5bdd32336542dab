package meanfield.examples;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import meanfield.core.Progress;
import meanfield.core.checkpoint.CheckpointFolder;
import meanfield.core.checkpoint.Schedule;
import meanfield.particles.Coupling;
import meanfield.particles.Model;
import meanfield.particles.Simulation;
import meanfield.particles.Space;
import meanfield.particles.Teacher;
import meanfield.particles.activation.Activation;
import meanfield.propagator.Analysis;
import meanfield.propagator.Norms;
import meanfield.propagator.TimeGrid;

/** Computes ‖Ψ‖ for a network, and goes on from a checkpoint if an earlier start of this program was killed. */
public final class ResumableRun {
    private ResumableRun() {}

    public static void main(String[] arguments) {
        Model model = new Model(Space.SPHERE, Activation.hermite(0, 0, 0, 0, 1), Teacher.singleIndex(8));
        TimeGrid grid = TimeGrid.until(2, 4);
        Path folder = Path.of("resumable-run");
        var checkpoints = new CheckpointFolder(
                folder,
                Map.of("width", "64"),
                List.of(Simulation.class, Analysis.class),
                Schedule.DEFAULT,
                System.err::println);
        Progress progress = Progress.NONE.with(checkpoints.open());
        Coupling run =
                Simulation.of(model).width(64).time(grid).progress(progress).run();
        Norms norms = run.propagators().norms(grid.times(), progress);
        System.out.println("log ‖Ψ‖ at the end: " + norms.logPsi()[grid.steps()]);
        checkpoints.remove();
    }
}
