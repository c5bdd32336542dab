package meanfield.particles.infinite;

import java.util.Arrays;
import java.util.stream.IntStream;
import meanfield.core.function.Chebyshev;
import meanfield.core.kernel.Points;
import meanfield.core.linear.Matrix;
import meanfield.particles.exact.LiftedPotential;
import meanfield.particles.pair.Potential;

/** U′(α) at one time, as a Chebyshev series on [−1, 1], and the two entries of D that follow from it. */
public final class Slope {
    private static final int ZOOMS = 30;

    private final double[] series;

    public Slope(double[] series) {
        this.series = series;
    }

    /** Returns the series that interpolates the slope of a potential of reduced neurons (α, s). */
    public static double[] series(Potential potential, Chebyshev rule) {
        double[] overlaps = rule.sample(overlap -> overlap, -1, 1);
        Matrix rows = Matrix.from(
                overlaps.length, 2, (i, k) -> k == 0 ? overlaps[i] : Math.sqrt(1 - overlaps[i] * overlaps[i]));
        Points neurons = Points.copyOf(rows.data(), 0, overlaps.length, 2);
        Points gradients = new Points(overlaps.length, 2);
        potential.addGradients(neurons, gradients);
        double[] slopes = LiftedPotential.across(neurons, potential);
        Arrays.setAll(slopes, i -> gradients.data()[gradients.offset(i)] - overlaps[i] * slopes[i]);
        return rule.coefficients(slopes);
    }

    /** Returns the slope of α ↦ U(−α). */
    Slope mirrored() {
        double[] mirrored = new double[series.length];
        Arrays.setAll(mirrored, k -> k % 2 == 0 ? -series[k] : series[k]);
        return new Slope(mirrored);
    }

    /** Writes U′ and the rates at which a gap grows along α and across it, by Clenshaw's recurrence. */
    void at(double overlap, double[] out, int offset) {
        double value = 0;
        double valueAfter = 0;
        double curve = 0;
        double curveAfter = 0;
        for (int k = series.length - 1; k > 0; k--) {
            double nextCurve = 2 * (value + overlap * curve) - curveAfter;
            double nextValue = series[k] + 2 * overlap * value - valueAfter;
            curveAfter = curve;
            curve = nextCurve;
            valueAfter = value;
            value = nextValue;
        }
        double slope = series[0] + overlap * value - valueAfter;
        out[offset] = slope;
        out[offset + 1] = (1 - overlap * overlap) * (value + overlap * curve - curveAfter) - overlap * slope;
        out[offset + 2] = -overlap * slope;
    }

    /** Returns the largest of so many entries of D over all α. Each peak on a fine grid is closed in on. */
    double topRate(int components) {
        int count = 8 * series.length + 16;
        double top = Double.NEGATIVE_INFINITY;
        for (int component = 0; component < components; component++) {
            int entry = component;
            double[] rates = IntStream.rangeClosed(0, count)
                    .mapToDouble(i -> rate(entry, Math.PI * i / count))
                    .toArray();
            for (int i = 0; i <= count; i++) {
                if (rates[i] >= Math.max(rates[Math.abs(i - 1)], rates[Math.min(i + 1, count)])) {
                    top = Math.max(top, peak(entry, Math.PI * i / count, Math.PI / count));
                }
            }
        }
        return top;
    }

    private double peak(int component, double near, double spacing) {
        double angle = near;
        double top = rate(component, angle);
        for (int zoom = 1; zoom <= ZOOMS; zoom++) {
            double step = Math.scalb(spacing, -zoom);
            for (double trial : new double[] {angle - step, angle + step}) {
                double rate = rate(component, trial);
                if (rate > top) {
                    top = rate;
                    angle = trial;
                }
            }
        }
        return top;
    }

    private double rate(int component, double angle) {
        double[] values = new double[3];
        at(StrictMath.cos(angle), values, 0);
        return values[1 + component];
    }
}
