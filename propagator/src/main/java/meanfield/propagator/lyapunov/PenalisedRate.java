package meanfield.propagator.lyapunov;

import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Vectors;

/** The integrand of (3.14): λ(D − R′) + strong · Σ sinh²(r_i − mean r) + weak · sinh²((max r − min r)/2). */
final class PenalisedRate implements Rate {
    private final LocalSpectra d;
    private final double strong;
    private final double weak;
    private final double temperature;

    /** @param temperature how far the smoothed max r may lie above the true one, per unit of barrier */
    PenalisedRate(LocalSpectra d, Split split, double temperature) {
        this.d = d;
        this.temperature = temperature;
        strong = split.strong();
        weak = split.weak();
    }

    @Override
    public double work() {
        return 1500 + 70.0 * d.size();
    }

    @Override
    public double rounding() {
        return 16 * Math.ulp(Vectors.largest(d.values()));
    }

    @Override
    public double fromAbove(double[] r, double[] slope, double barrier, Resolvent.Hint hint) {
        Hyperbolic hyperbolic = new Hyperbolic(r);
        double half = StrictMath.sinh(Range.of(r).length() / 2);
        double penalty = strong * Vectors.dot(hyperbolic.sinh, hyperbolic.sinh) + weak * half * half;
        return hyperbolic.inRange
                ? Range.of(d.less(slope)).greatest() + rounding() + (1 + 1e-12) * penalty
                : Double.POSITIVE_INFINITY;
    }

    @Override
    public Smoothed smoothed(double[] r, double[] slope, double barrier, Resolvent.Hint hint) {
        Hyperbolic hyperbolic = new Hyperbolic(r);
        if (!hyperbolic.inRange) {
            return Smoothed.flat(Double.POSITIVE_INFINITY, r.length);
        }
        Smoothed sums = new Woodbury(d.less(slope)).smoothed(barrier, hint).inGroups(d.group());
        double mean = Vectors.dot(hyperbolic.sinh, hyperbolic.cosh) / r.length;
        for (int i = 0; i < r.length; i++) {
            sums.byValue()[i] += 2 * strong * (hyperbolic.sinh[i] * hyperbolic.cosh[i] - mean);
            sums.valueCurvature()[i] += strong * (2 + 4 * hyperbolic.sinh[i] * hyperbolic.sinh[i]);
        }
        double softness = Math.max(1e-3, Math.min(0.1, temperature * barrier));
        return sums.plus(strong * Vectors.dot(hyperbolic.sinh, hyperbolic.sinh)
                + (weak > 1e-12 * strong ? smoothedWeak(r, softness, sums) : 0));
    }

    private double smoothedWeak(double[] r, double softness, Smoothed sums) {
        double[] highs = new double[r.length];
        double[] lows = new double[r.length];
        double range = softness * (logSumExp(r, 1 / softness, highs) + logSumExp(r, -1 / softness, lows));
        double growth = StrictMath.exp(range);
        double slope = 0.25 * weak * (growth - 1 / growth);
        double bend = 0.25 * weak * (growth + 1 / growth);
        for (int i = 0; i < r.length; i++) {
            sums.byValue()[i] += slope * (highs[i] - lows[i]);
            sums.valueCurvature()[i] += slope * (highs[i] * (1 - highs[i]) + lows[i] * (1 - lows[i])) / softness
                    + bend * (highs[i] + lows[i]);
        }
        return bend - 0.5 * weak;
    }

    /** Returns log Σ e^(scale · r_i), and writes each term's share of the sum. */
    private static double logSumExp(double[] r, double scale, double[] shares) {
        double top = Double.NEGATIVE_INFINITY;
        for (double entry : r) {
            top = scale * entry > top ? scale * entry : top;
        }
        for (int i = 0; i < r.length; i++) {
            // Smaller terms are nothing to the sum, and would slow the processor as subnormal numbers.
            shares[i] = Math.max(-100, scale * r[i] - top);
        }
        Kernels.get().exp(shares, r.length);
        double sum = 0;
        for (double share : shares) {
            sum += share;
        }
        Vectors.scale(1 / sum, shares);
        return top + StrictMath.log(sum);
    }
}
