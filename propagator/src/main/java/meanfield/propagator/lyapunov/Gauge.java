package meanfield.propagator.lyapunov;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import meanfield.core.Checks;
import meanfield.core.linear.BlockDiagonal;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;

/**
 * The exponent R of a diagonal metric e^(−2R): one number for each coordinate of a system or neuron of a network, 0 at
 * the first time and linear between the times. On a longer interval of a periodic system it starts again from 0 each
 * time it ends, and the bounds multiply.
 */
public final class Gauge {
    private final double[] times;
    private final double[][] values;

    Gauge(double[] times, double[][] values) {
        this.times = times;
        this.values = values;
    }

    /** Returns the gauge with a row of values for each of these rising times. */
    public static Gauge of(double[] times, double[][] values) {
        Checks.requireAtLeast("the number of times", times.length, 2);
        Checks.requireSize("the list of rows", values.length, times.length);
        Checks.requireFinite("a time", times);
        for (int k = 0; k < times.length; k++) {
            Checks.require(k == 0 || times[k] > times[k - 1], "the times must rise, but number " + k + " does not");
            Checks.requireSize("row " + k, values[k].length, values[0].length);
            Checks.requireFinite("a value of the gauge", values[k]);
        }
        Checks.require(Arrays.stream(values[0]).allMatch(value -> value == 0), "a gauge must start at 0");
        return new Gauge(
                times.clone(), Arrays.stream(values).map(double[]::clone).toArray(double[][]::new));
    }

    /**
     * Returns the gauge with R′ = factor · diag D, taken at the middle of each piece. Section 3.3 of the draft picks
     * these by hand: factor 1, and d/(d − 1), which is its r′ = 1 in a coordinate's turn and −1/(d − 1) outside it, up
     * to a common shift that changes no cost.
     */
    public static Gauge following(LinearSystem system, double start, double end, double factor) {
        List<Piece> pieces = Piece.between(system, start, end);
        int group = system.hints().gaugeBlockSize();
        double[] times = new double[pieces.size() + 1];
        double[][] values = new double[times.length][system.size() / group];
        times[0] = start;
        for (int k = 0; k < pieces.size(); k++) {
            BlockDiagonal d = system.d(pieces.get(k).middle());
            times[k + 1] = pieces.get(k).end();
            values[k + 1] = values[k].clone();
            for (int i = 0; i < system.size(); i++) {
                double rate = d.data()[i * d.blockSize() + i % d.blockSize()];
                values[k + 1][i / group] += factor * pieces.get(k).length() * rate / group;
            }
        }
        return of(times, values);
    }

    /** Returns R = 0, with so many numbers at each time. */
    public static Gauge zero(double start, double end, int width) {
        return new Gauge(new double[] {start, end}, new double[2][width]);
    }

    public double[] times() {
        return times.clone();
    }

    /** Returns how many numbers there are at each time. */
    public int width() {
        return values[0].length;
    }

    /** Returns R at a time between the first and the last. */
    public double[] at(double time) {
        Checks.require(time >= times[0] && time <= times[times.length - 1], "the time is outside the gauge");
        int cell = cellAt(time);
        double part = (time - times[cell]) / (times[cell + 1] - times[cell]);
        double[] row = new double[width()];
        for (int i = 0; i < row.length; i++) {
            row[i] = (1 - part) * values[cell][i] + part * values[cell + 1][i];
        }
        return row;
    }

    Stream<double[]> rows() {
        return Stream.of(values);
    }

    /** Returns R′ just after a time. */
    double[] slopeAt(double time) {
        int cell = cellAt(time);
        double[] row = new double[width()];
        Arrays.setAll(row, i -> (values[cell + 1][i] - values[cell][i]) / (times[cell + 1] - times[cell]));
        return row;
    }

    private int cellAt(double time) {
        int found = Arrays.binarySearch(times, time);
        return Math.max(0, Math.min(times.length - 2, found >= 0 ? found : -found - 2));
    }
}
