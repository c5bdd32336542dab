package meanfield.flow.law;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;

/** A mixture of Gaussians. Its posterior is another, in closed form. */
public final class Mixture implements Target {
    private final Gaussian[] components;
    private final double[] weights;

    /** Takes one weight for each component. Weights are at least 0, not all 0, and need not sum to 1. */
    public Mixture(double[] weights, List<Gaussian> components) {
        if (components.isEmpty()) {
            throw new IllegalArgumentException("the mixture is empty; give at least one component");
        }
        if (weights.length != components.size()
                || !Arrays.stream(weights).allMatch(weight -> weight >= 0 && Double.isFinite(weight))
                || Arrays.stream(weights).allMatch(weight -> weight == 0)) {
            throw new IllegalArgumentException("the weights are " + Arrays.toString(weights)
                    + "; give each component a finite weight of at least 0, and one a weight above 0");
        }
        this.components = components.toArray(Gaussian[]::new);
        for (int k = 0; k < weights.length; k++) {
            Moments.checkedCopy("the mean of component " + (k + 1), this.components[k].mean, dimension());
        }
        this.weights = Arrays.stream(weights).map(Math::log).toArray();
        Moments.normalise(this.weights);
    }

    /** Returns the mixture of these components in equal shares. */
    public static Mixture of(Gaussian... components) {
        double[] weights = new double[components.length];
        Arrays.fill(weights, 1);
        return new Mixture(weights, List.of(components));
    }

    @Override
    public int dimension() {
        return components[0].mean.length;
    }

    @Override
    public double[] draw(RandomGenerator random) {
        return components[Moments.pick(weights, random.nextDouble())].draw(random);
    }

    @Override
    public List<double[]> landmarks() {
        return Arrays.stream(components)
                .map(component -> component.mean.clone())
                .toList();
    }

    /** A Gaussian's flow takes a start of length r to within r deviations of its mean, and a corner has r √d. */
    @Override
    public Reach reach() {
        double radius = Reach.radiusFor(
                Arrays.stream(weights).filter(weight -> weight > 0).min().orElseThrow());
        double deviations = radius * Math.sqrt(dimension());
        return new Reach(
                radius, dimension(), axis -> -furthest(-1, axis, deviations), axis -> furthest(1, axis, deviations));
    }

    private double furthest(int sign, int axis, double deviations) {
        return IntStream.range(0, components.length)
                .filter(k -> weights[k] > 0)
                .mapToDouble(k -> sign * components[k].mean[axis] + deviations * components[k].deviation(axis))
                .max()
                .orElseThrow();
    }

    @Override
    public double termsPerPosterior() {
        return (double) components.length * dimension() * dimension();
    }

    @Override
    public Posterior posterior(double signal, double noise, double[] x) {
        return new Conditioned(signal, noise * noise, x);
    }

    /** Along a principal axis with variance λ, a component's X has variance a²λ + σ², called its spread. */
    private final class Conditioned extends FirstMoments {
        private final double signal;
        private final double noiseVariance;
        private final double[] shares = new double[components.length];
        private final double[][] means = new double[components.length][];
        private final double[][] scores = new double[components.length][dimension()];

        Conditioned(double signal, double noiseVariance, double[] x) {
            super(x.length);
            this.signal = signal;
            this.noiseVariance = noiseVariance;
            double[][] whitened = new double[components.length][x.length];
            double[] logScales = new double[components.length];
            for (int k = 0; k < components.length; k++) {
                logScales[k] = Math.log(weights[k]) - condition(k, x, whitened[k]) / 2;
                shares[k] = logScales[k] - Vectors.dot(whitened[k], whitened[k]) / 2;
            }
            // Squares are compared axis by axis with the likeliest component's, so that an axis on which x is far
            // from all components alike drops out.
            double[] likeliest = whitened[Moments.indexOfLargest(shares)];
            for (int k = 0; k < components.length; k++) {
                double excess = 0;
                for (int axis = 0; axis < x.length; axis++) {
                    excess += (whitened[k][axis] - likeliest[axis]) * (whitened[k][axis] + likeliest[axis]);
                }
                shares[k] = logScales[k] - excess / 2;
            }
            Moments.normalise(shares);
            System.arraycopy(Moments.mean(shares, means), 0, mean, 0, x.length);
            System.arraycopy(Moments.mean(shares, scores), 0, score, 0, x.length);
        }

        /** Fills in one component's mean, score and whitened residual; returns the log determinant of its spread. */
        private double condition(int k, double[] x, double[] whitened) {
            Gaussian component = components[k];
            double[] residual = x.clone();
            Vectors.addScaled(-signal, component.mean, residual);
            means[k] = component.mean.clone();
            double logDeterminant = 0;
            for (int axis = 0; axis < x.length; axis++) {
                double[] direction = component.axes[axis];
                double spread = spread(component.variances[axis]);
                double along = Vectors.dot(direction, residual);
                whitened[axis] = along / Math.sqrt(spread);
                Vectors.addScaled(signal * component.variances[axis] * along / spread, direction, means[k]);
                Vectors.addScaled(-along / spread, direction, scores[k]);
                logDeterminant += Math.log(spread);
            }
            return logDeterminant;
        }

        private double spread(double variance) {
            return signal * signal * variance + noiseVariance;
        }

        @Override
        public double[][] covariance() {
            return plusWithin(
                    Moments.scatter(shares, means, mean), variance -> variance * noiseVariance / spread(variance));
        }

        @Override
        public double[][] curvature() {
            return plusWithin(Moments.scatter(shares, scores, score), variance -> -1 / spread(variance));
        }

        /** Adds the average over the components of a function of their covariances. */
        private double[][] plusWithin(double[][] between, DoubleUnaryOperator ofVariance) {
            for (int k = 0; k < components.length; k++) {
                for (int axis = 0; shares[k] > 0 && axis < between.length; axis++) {
                    double[] direction = components[k].axes[axis];
                    double factor = shares[k] * ofVariance.applyAsDouble(components[k].variances[axis]);
                    Moments.addOuter(between, factor, direction, direction);
                }
            }
            return between;
        }
    }
}
