package meanfield.propagator.search;

import java.util.OptionalDouble;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.system.LinearSystem;

/** A claimed bound on ‖Ψ_{end,0}‖. It is tried on systems that are constant between their breaks. */
@FunctionalInterface
public interface Conjecture {
    /** Returns the claimed bound on log ‖Ψ‖, or nothing if the system does not meet its hypotheses. */
    OptionalDouble logBound(LinearSystem system, double end);

    static Conjecture of(Bound bound) {
        return (system, end) -> bound.evaluate(system, TimeGrid.until(end, 1)).logBound();
    }
}
