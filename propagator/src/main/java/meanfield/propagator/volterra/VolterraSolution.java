package meanfield.propagator.volterra;

import java.util.function.DoubleFunction;
import meanfield.core.Checks;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Piece;

/** The solution of a {@link VolterraEquation}. Close to a root, its values call the equation's functions again. */
public final class VolterraSolution {
    private final Piece interval;
    private final DoubleFunction<Matrix> values;

    VolterraSolution(Piece interval, DoubleFunction<Matrix> values) {
        this.interval = interval;
        this.values = values;
    }

    /** Returns X at a time within the interval. At a jump it is the value just after. */
    public Matrix at(double time) {
        Checks.require(
                time >= interval.start() && time <= interval.end(),
                "time " + time + " is outside the run, " + interval.start() + " to " + interval.end());
        return values.apply(time);
    }
}
