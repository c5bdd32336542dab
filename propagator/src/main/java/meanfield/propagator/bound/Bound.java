package meanfield.propagator.bound;

import meanfield.core.Progress;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.system.LinearSystem;

/** An upper bound on ‖Ψ‖ from the start of a grid to its end. */
public interface Bound {
    /** Returns the bound's name in experiment files and results. */
    String key();

    BoundResult evaluate(LinearSystem system, TimeGrid grid, Progress progress);

    default BoundResult evaluate(LinearSystem system, TimeGrid grid) {
        return evaluate(system, grid, Progress.NONE);
    }
}
