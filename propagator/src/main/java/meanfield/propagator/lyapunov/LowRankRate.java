package meanfield.propagator.lyapunov;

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
    public double fromAbove(double[] r, double[] slope, double barrier, Resolvent.Hint hint) {
        Hyperbolic hyperbolic = new Hyperbolic(r);
        double[] diagonal = d.less(slope);
        double[][] columns = columns(hyperbolic);
        return hyperbolic.inRange
                ? new Woodbury(diagonal, columns).solve(barrier, hint) + rounding(diagonal, columns)
                : Double.POSITIVE_INFINITY;
    }

    @Override
    public Smoothed smoothed(double[] r, double[] slope, double barrier, Resolvent.Hint hint) {
        Hyperbolic hyperbolic = new Hyperbolic(r);
        return hyperbolic.inRange
                ? new Woodbury(d.less(slope), columns(hyperbolic))
                        .smoothed(barrier, hint)
                        .inGroups(d.group())
                : Smoothed.flat(Double.POSITIVE_INFINITY, r.length);
    }

    private double[][] columns(Hyperbolic hyperbolic) {
        double[][] columns = new double[2 * factor.length][];
        for (int a = 0; a < columns.length; a++) {
            columns[a] = new double[d.size()];
            double[] scales = d.spread(a < factor.length ? hyperbolic.cosh : hyperbolic.sinh);
            Vectors.multiply(scales, factor[a % factor.length], columns[a], d.size());
        }
        return columns;
    }

    private static double rounding(double[] diagonal, double[][] columns) {
        double rounding = 16 * Math.ulp(Vectors.largest(diagonal));
        for (double[] column : columns) {
            rounding += TRUST * Vectors.dot(column, column);
        }
        return rounding;
    }
}
