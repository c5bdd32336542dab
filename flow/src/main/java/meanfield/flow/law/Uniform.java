package meanfield.flow.law;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import meanfield.core.kernel.MultiplyAdd;
import org.hipparchus.analysis.integration.gauss.GaussIntegrator;
import org.hipparchus.analysis.integration.gauss.GaussIntegratorFactory;

/**
 * The uniform law on a box (Example 3.7). Its posterior is a product of truncated normals.
 *
 * <p>Their closed forms cancel when x is far outside the box and when the signal is weak. The moments are therefore
 * summed by a Gauss rule in the offset from the mode, where every term is positive and of the answer's size.
 */
public final class Uniform implements Target {
    /** The density is cut off where its logarithm has fallen this far. */
    private static final double DEPTH = 45;

    /** Exact to rounding for exp(-DEPTH u) and exp(-DEPTH u²), the two extremes. */
    private static final GaussIntegrator RULE = new GaussIntegratorFactory().legendre(32, 0, 1);

    private final double[] low;
    private final double[] high;

    /** Takes the corners of the box, with low below high on every axis. */
    public Uniform(double[] low, double[] high) {
        this.low = Moments.checkedCopy("low", low, low.length);
        this.high = Moments.checkedCopy("high", high, low.length);
        for (int axis = 0; axis < low.length; axis++) {
            if (low[axis] >= high[axis]) {
                throw new IllegalArgumentException("on axis %d low is %s and high is %s; low must be below high"
                        .formatted(axis + 1, low[axis], high[axis]));
            }
        }
    }

    @Override
    public int dimension() {
        return low.length;
    }

    @Override
    public double[] draw(RandomGenerator random) {
        double[] point = new double[low.length];
        Arrays.setAll(point, axis -> random.nextDouble(low[axis], high[axis]));
        return point;
    }

    @Override
    public Reach reach() {
        return new Reach(Reach.USUAL_RADIUS, dimension(), axis -> low[axis], axis -> high[axis]);
    }

    @Override
    public double termsPerPosterior() {
        return 20.0 * RULE.getNumberOfPoints() * dimension();
    }

    @Override
    public Posterior posterior(double signal, double noise, double[] x) {
        TruncatedNormals posterior = new TruncatedNormals(x.length);
        for (int axis = 0; axis < x.length; axis++) {
            posterior.fill(axis, low[axis], high[axis], signal, noise * noise, x[axis]);
        }
        return posterior;
    }

    private static final class TruncatedNormals extends FirstMoments {
        private final double[] variances;
        private final double[] curvatures;

        TruncatedNormals(int dimension) {
            super(dimension);
            variances = new double[dimension];
            curvatures = new double[dimension];
        }

        void fill(int axis, double low, double high, double signal, double noiseVariance, double x) {
            boolean inside = x > signal * low && x < signal * high;
            double mode = inside ? Math.max(low, Math.min(high, x / signal)) : x > signal * low ? high : low;
            double residual = inside ? 0 : MultiplyAdd.precise(signal, mode, -x);
            // At a distance u from the mode, inside the box, the density is exp(-u (slope + bend u)).
            double slope = signal * Math.abs(residual) / noiseVariance;
            double bend = signal * signal / (2 * noiseVariance);
            double reach = 2 * DEPTH / (slope + Math.hypot(slope, Math.sqrt(4 * bend * DEPTH)));
            double[] below = halfMoments(Math.min(mode - low, reach), slope, bend);
            double[] above = halfMoments(Math.min(high - mode, reach), slope, bend);
            double mass = below[0] + above[0];
            double offset = (above[1] - below[1]) / mass;
            mean[axis] = mode + offset;
            score[axis] = (residual + signal * offset) / noiseVariance;
            variances[axis] = (below[2] + above[2]) / mass - offset * offset;
            // By parts, 1 - a² Var / σ² is the sum over both ends of density times distance from the mean.
            double ends = (mode - low + offset) * density(mode - low, slope, bend)
                    + (high - mode - offset) * density(high - mode, slope, bend);
            curvatures[axis] = -ends / mass / noiseVariance;
        }

        private static double density(double distance, double slope, double bend) {
            return Math.exp(-distance * (slope + bend * distance));
        }

        /** Returns the integrals of 1, u and u² against the density, from 0 to length. */
        private static double[] halfMoments(double length, double slope, double bend) {
            double[] moments = new double[3];
            for (int node = 0; length > 0 && node < RULE.getNumberOfPoints(); node++) {
                double distance = length * RULE.getPoint(node);
                double weight = length * RULE.getWeight(node) * density(distance, slope, bend);
                moments[0] += weight;
                moments[1] += weight * distance;
                moments[2] += weight * distance * distance;
            }
            return moments;
        }

        @Override
        public double[][] covariance() {
            return Moments.diagonal(variances);
        }

        @Override
        public double[][] curvature() {
            return Moments.diagonal(curvatures);
        }
    }
}
