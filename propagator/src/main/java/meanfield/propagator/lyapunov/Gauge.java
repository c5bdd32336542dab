package meanfield.propagator.lyapunov;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import meanfield.core.Checks;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;

/**
 * The exponent R of a diagonal metric e^(−2R): one number for each coordinate of a system or neuron of a network, 0 at
 * the first time. It is linear between the times, or a parabola over every two steps. On a longer interval of a periodic system it starts again from 0 each
 * time it ends, and the bounds multiply.
 */
public final class Gauge {
    private final double[] times;
    private final double[][] values;
    private final int degree;

    Gauge(double[] times, double[][] values) {
        this(times, values, 1);
    }

    Gauge(double[] times, double[][] values, int degree) {
        this.degree = degree;
        this.times = times;
        this.values = values;
    }

    /** Returns the gauge with a row of values for each of these rising times, which is linear in between. */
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

    /** Returns the gauge that is a parabola through rows 0, 1 and 2, another through rows 2, 3 and 4, and so on. */
    public static Gauge quadratic(double[] times, double[][] values) {
        Checks.require(times.length % 2 == 1, "parabolas need an odd number of times, not " + times.length);
        Gauge linear = of(times, values);
        return new Gauge(linear.times, linear.values, 2);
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

    /** Returns 1 if R is linear between the times, and 2 if it is {@link #quadratic}. */
    public int degree() {
        return degree;
    }

    /** Returns how many numbers there are at each time. */
    public int width() {
        return values[0].length;
    }

    /** Returns R at a time between the first and the last. */
    public double[] at(double time) {
        Checks.require(time >= times[0] && time <= times[times.length - 1], "the time is outside the gauge");
        return interpolate(time, false);
    }

    Stream<double[]> rows() {
        return Stream.of(values);
    }

    /** Returns R′ just after a time. */
    double[] slopeAt(double time) {
        return interpolate(time, true);
    }

    /** Cuts the time up to the end into pieces on which both the gauge and the system are smooth. */
    List<Piece> smoothPieces(LinearSystem system, double end) {
        List<Piece> smooth = new ArrayList<>();
        int next = degree;
        for (Piece piece : Piece.between(system, times[0], end)) {
            for (double from = piece.start(); from < piece.end(); ) {
                double to = Math.min(piece.end(), times[next]);
                smooth.add(new Piece(from, to));
                next += to == times[next] ? degree : 0;
                from = to;
            }
        }
        return smooth;
    }

    /** Evaluates Lagrange's polynomial through the rows of the time's cell, or its derivative. */
    private double[] interpolate(double time, boolean derivative) {
        int found = Arrays.binarySearch(times, time);
        int row = Math.max(0, Math.min(times.length - 2, found >= 0 ? found : -found - 2));
        int first = row - row % degree;
        double[] weights = new double[degree + 1];
        for (int j = 0; j <= degree; j++) {
            double value = 1;
            double slope = 0;
            for (int k = 0; k <= degree; k++) {
                if (k != j) {
                    double gap = times[first + j] - times[first + k];
                    slope = (slope * (time - times[first + k]) + value) / gap;
                    value *= (time - times[first + k]) / gap;
                }
            }
            weights[j] = derivative ? slope : value;
        }
        double[][] rows = Arrays.copyOfRange(values, first, first + degree + 1);
        if (derivative) {
            // The weights add up to 0, and differences keep the digits of a slope beside large values.
            double[] origin = rows[0];
            Arrays.setAll(rows, j -> Vectors.combination(new double[] {1, -1}, new double[][] {rows[j], origin}));
        }
        return Vectors.combination(weights, rows);
    }
}
