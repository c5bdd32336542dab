package meanfield.propagator;

import java.util.Arrays;
import java.util.stream.Stream;
import meanfield.core.kernel.Vectors;

/**
 * The natural logarithms of ‖J_{t,s}‖ and ‖Ψ_{t,s}‖ between every two of some times, by their indices. The largest
 * values can be below the suprema over all times.
 */
public final class PairNorms {
    private final double[][] logJ;
    private final double[][] logPsi;

    /** Takes over the tables, which go by the earlier time, and then by how many times later the other is. */
    public PairNorms(double[][] logJ, double[][] logPsi) {
        this.logJ = logJ;
        this.logPsi = logPsi;
    }

    public double logJ(int later, int earlier) {
        return at(logJ, later, earlier);
    }

    public double logPsi(int later, int earlier) {
        return at(logPsi, later, earlier);
    }

    private static double at(double[][] values, int later, int earlier) {
        if (earlier < 0 || later < earlier || later >= values.length) {
            throw new IllegalArgumentException("the indices must have 0 ≤ earlier ≤ later < " + values.length
                    + ", not earlier = " + earlier + " and later = " + later);
        }
        return values[earlier][later - earlier];
    }

    /** Returns the largest {@link #logJ}. Equal times count, so it is at least 0. */
    public double logJMax() {
        return largest(logJ);
    }

    /** Returns the largest {@link #logPsi}. Equal times count, so it is at least 0. */
    public double logPsiMax() {
        return largest(logPsi);
    }

    /** Returns the norms from the first time. */
    public Norms fromStart() {
        return new Norms(logJ[0], logPsi[0]);
    }

    /** Returns the larger of these norms and the other's, pair by pair: those of the two systems side by side. */
    public PairNorms atLeast(PairNorms other) {
        return new PairNorms(larger(logJ, other.logJ), larger(logPsi, other.logPsi));
    }

    private static double[][] larger(double[][] first, double[][] second) {
        double[][] larger = new double[first.length][];
        Arrays.setAll(larger, k -> Vectors.larger(first[k], second[k]));
        return larger;
    }

    private static double largest(double[][] values) {
        return Stream.of(values).flatMapToDouble(Arrays::stream).max().orElseThrow();
    }
}
