package meanfield.propagator.lyapunov;

import java.util.Arrays;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;

/**
 * λ(e^(−R) (D − F Fᵀ) e^R − R′) for a D that commutes with R, at a cost linear in the size. The symmetric part of
 * e^(−R) F Fᵀ e^R is P Pᵀ − Q Qᵀ with P = cosh R · F and Q = sinh R · F.
 */
final class LowRankRate implements Rate {
    /** The factorisation does not pivot, so its verdict is trusted only to this part of the low-rank term. */
    private static final double TRUST = 1e-9;

    private final LocalSpectra d;
    private final double[][] factor;

    LowRankRate(LocalSpectra d, Matrix factor) {
        this.d = d;
        this.factor = d.columnsOf(factor);
    }

    @Override
    public double work() {
        return 1500 + d.size() * (50 + 40.0 * factor.length * (1 + factor.length));
    }

    @Override
    public double rounding() {
        return rounding(d.values(), factor);
    }

    @Override
    public double fromAbove(double[] r, double[] slope, double barrier) {
        Hyperbolic hyperbolic = new Hyperbolic(r);
        double[] diagonal = d.less(slope);
        double[][] columns = columns(hyperbolic);
        return hyperbolic.inRange
                ? new Woodbury(diagonal, columns).solve(barrier, new Resolvent.Hint()) + rounding(diagonal, columns)
                : Double.POSITIVE_INFINITY;
    }

    @Override
    public double smoothed(double[] r, double[] slope, double barrier, Resolvent.Hint hint, Derivatives sums) {
        Hyperbolic hyperbolic = new Hyperbolic(r);
        Woodbury resolvent = new Woodbury(d.less(slope), columns(hyperbolic));
        double top = hyperbolic.inRange ? resolvent.solve(barrier, hint) : Double.POSITIVE_INFINITY;
        if (!Double.isFinite(top)) {
            return top;
        }
        resolvent.addDerivatives(d.group(), sums);
        return top - barrier * resolvent.logDeterminant(barrier);
    }

    private double[][] columns(Hyperbolic hyperbolic) {
        double[][] columns = new double[2 * factor.length][d.size()];
        for (int a = 0; a < factor.length; a++) {
            for (int at = 0, i = 0; i < d.size(); at++) {
                for (int end = i + d.group(); i < end; i++) {
                    columns[a][i] = hyperbolic.cosh[at] * factor[a][i];
                    columns[factor.length + a][i] = hyperbolic.sinh[at] * factor[a][i];
                }
            }
        }
        return columns;
    }

    private static double rounding(double[] diagonal, double[][] columns) {
        return 16 * Math.ulp(Vectors.largest(diagonal))
                + TRUST
                        * Arrays.stream(columns)
                                .mapToDouble(column -> Vectors.dot(column, column))
                                .sum();
    }
}
