package meanfield.experiments.report.figure;

import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.experiments.report.figure.Drawing.Pen;
import meanfield.experiments.result.Reading;
import meanfield.experiments.table.Spread;

/** One series of a {@link Plot}. A NaN leaves a gap. The arrays are kept, and must not be changed. */
public final class Trace {
    enum Style {
        LINE(1.9, 0, 1, 400),
        BROAD(4.5, 0, 0.55, 400),
        DASHED(1.6, 1, 1, 400),
        FAINT(0.9, 0, 0.45, 104),
        POINTS(6.5, 0, 1, 2000),
        CLOUD(2.8, 0, 0.6, 2000);

        private final double width;
        private final double dash;
        private final double opacity;
        private final int mostPoints;

        Style(double width, double dash, double opacity, int mostPoints) {
            this.width = width;
            this.dash = dash;
            this.opacity = opacity;
            this.mostPoints = mostPoints;
        }

        boolean isJoined() {
            return this != POINTS && this != CLOUD;
        }
    }

    final String key;
    final String label;
    final Style style;
    final Colour colour;
    final double[] x;
    final double[] y;
    final double[] low;
    final double[] high;

    /** One for each point, or none. */
    final List<Reading> readings;

    private Trace(String key, String label, Style style, Colour colour, double[] x, double[] y) {
        this(key, label, style, colour, List.of(), x, y);
    }

    private Trace(String key, String label, Style style, Colour colour, List<Reading> readings, double[]... columns) {
        this.readings = readings;
        this.key = key;
        this.label = label;
        this.style = style;
        this.colour = colour;
        x = columns[0];
        y = columns[1];
        low = columns.length > 2 ? columns[2] : new double[0];
        high = columns.length > 2 ? columns[3] : new double[0];
        Checks.requireSize("the values of " + key, y.length, x.length);
    }

    public static Trace line(String label, Colour colour, double[] x, double[] y) {
        return new Trace(label, label, Style.LINE, colour, x, y);
    }

    /** Returns a pale, wide line, which still shows where a later one lies on it. */
    public static Trace broad(String label, Colour colour, double[] x, double[] y) {
        return new Trace(label, label, Style.BROAD, colour, x, y);
    }

    /** Returns a line for a prediction, a bound or a reference. */
    public static Trace dashed(String label, Colour colour, double[] x, double[] y) {
        return new Trace(label, label, Style.DASHED, colour, x, y);
    }

    /** Returns one thin line among many. Those with the same label share an entry in the legend. */
    public static Trace faint(String label, Colour colour, double[] x, double[] y) {
        return new Trace(label, label, Style.FAINT, colour, x, y);
    }

    public static Trace points(String label, Colour colour, double[] x, double[] y) {
        return new Trace(label, label, Style.POINTS, colour, x, y);
    }

    /** Returns small dots, for samples. */
    public static Trace cloud(String label, Colour colour, double[] x, double[] y) {
        return new Trace(label, label, Style.CLOUD, colour, x, y);
    }

    /** Adds a bar to each point. On a logarithmic axis, one that starts at 0 or below runs down to the edge. */
    public Trace withErrorBars(double[] lows, double[] highs) {
        Checks.requireSize("the lower ends of " + key, lows.length, x.length);
        Checks.requireSize("the upper ends of " + key, highs.length, x.length);
        return new Trace(key, label, style, colour, List.of(), x, y, lows, highs);
    }

    /** Gives each value its error, which is a band about a line and a bar through a point. */
    public Trace withErrors(List<Reading> values) {
        Checks.requireSize("the errors of " + key, values.size(), x.length);
        return new Trace(key, label, style, colour, List.copyOf(values), x, y, ends(values, -1), ends(values, 1));
    }

    /** Names its rows in the CSV, which otherwise have its label. */
    public Trace withKey(String name) {
        return new Trace(name, label, style, colour, readings, x, y, low, high);
    }

    boolean hasBar(int point) {
        return low.length > 0 && Double.isFinite(low[point]) && Double.isFinite(high[point]);
    }

    boolean isAtLeast(int point) {
        return !readings.isEmpty() && readings.get(point).atLeast();
    }

    boolean hasBand() {
        return style.isJoined() && !readings.isEmpty() && low.length > 0;
    }

    private static double[] ends(List<Reading> values, int side) {
        return values.stream().anyMatch(reading -> reading.error() > 0)
                ? values.stream()
                        .mapToDouble(reading -> reading.value() + side * reading.error())
                        .toArray()
                : new double[0];
    }

    Pen pen() {
        boolean sparse = style == Style.CLOUD && x.length <= style.mostPoints / 4;
        return new Pen(
                colour.rgb(), sparse ? 1.5 * style.width : style.width, style.dash * colour.dash(), style.opacity);
    }

    /** Returns the points to draw. A long line keeps its ends and the extremes of each stretch, so no spike is lost. */
    int[] drawn() {
        int most = style.mostPoints;
        if (x.length <= most) {
            return IntStream.range(0, x.length).toArray();
        } else if (!style.isJoined()) {
            return Spread.indices(x.length, most);
        }
        // The second point too, since a logarithmic axis hides a start at 0.
        var kept = new TreeSet<>(List.of(0, 1, x.length - 1));
        int stretch = (x.length - 1) / (most / 2) + 1;
        for (int first = 0; first < x.length; first += stretch) {
            int least = first;
            int greatest = first;
            for (int k = first; k < Math.min(first + stretch, x.length); k++) {
                least = y[k] < y[least] || Double.isNaN(y[least]) ? k : least;
                greatest = y[k] > y[greatest] || Double.isNaN(y[greatest]) ? k : greatest;
            }
            kept.addAll(List.of(least, greatest));
        }
        return kept.stream().mapToInt(Integer::intValue).toArray();
    }
}
