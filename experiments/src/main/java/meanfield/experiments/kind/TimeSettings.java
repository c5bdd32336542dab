package meanfield.experiments.kind;

import java.math.BigDecimal;
import java.math.MathContext;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.propagator.TimeGrid;

/** The table {@code [time]}. */
public final class TimeSettings {
    public static final Keys KEYS = Keys.in("time", "end", "steps", "tolerance");

    private TimeSettings() {}

    /** Reads the output times from a start that the kind of experiment sets. */
    public static TimeGrid read(Section time, double start) {
        Setting endSetting = time.get("end");
        double end = endSetting.real();
        if (end <= start) {
            throw endSetting.error("must be later than the start, " + show(start));
        }
        int steps = time.get("steps", TimeGrid.DEFAULT_STEPS).count(1, TimeGrid.MOST_STEPS);
        double tolerance = time.get("tolerance", TimeGrid.DEFAULT_TOLERANCE).real();
        return time.check(() -> new TimeGrid(start, end, steps, tolerance));
    }

    /** Returns words such as "t from 0 to 2.5". */
    public static String describe(TimeGrid grid) {
        return "t from " + show(grid.start()) + " to " + show(grid.end());
    }

    private static String show(double time) {
        BigDecimal rounded = new BigDecimal(time, new MathContext(10)).stripTrailingZeros();
        return Math.abs(rounded.scale()) < 10 ? rounded.toPlainString() : rounded.toString();
    }
}
