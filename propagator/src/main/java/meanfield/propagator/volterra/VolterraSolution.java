package meanfield.propagator.volterra;

import java.util.Arrays;
import java.util.List;
import meanfield.core.Checks;
import meanfield.core.linear.Matrix;

/** The solution of a {@link VolterraEquation}, as a polynomial on each of its panels. */
public final class VolterraSolution {
    private final List<Collocation.Panel> panels;
    private final double[] starts;

    VolterraSolution(List<Collocation.Panel> panels) {
        this.panels = List.copyOf(panels);
        starts = panels.stream().mapToDouble(Collocation.Panel::from).toArray();
    }

    /** Returns X at a time within the interval. At a jump it is the value just after. */
    public Matrix at(double time) {
        double end = panels.get(panels.size() - 1).to();
        Checks.require(
                time >= starts[0] && time <= end, "time " + time + " is outside the run, " + starts[0] + " to " + end);
        int found = Arrays.binarySearch(starts, time);
        return panels.get(found >= 0 ? found : Math.max(0, -found - 2)).at(time);
    }
}
