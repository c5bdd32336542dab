package meanfield.flow.lipschitz;

import java.util.List;
import java.util.random.RandomGenerator;
import meanfield.core.kernel.Vectors;
import meanfield.flow.law.Posterior;
import meanfield.flow.law.Target;

/** The law of Y − centre. Its paths are those of Y less a · centre, so tolerances do not grow with the distance. */
final class CentredTarget implements Target {
    private final Target target;
    private final double[] centre;

    CentredTarget(Target target, double[] centre) {
        this.target = target;
        this.centre = centre;
    }

    @Override
    public int dimension() {
        return target.dimension();
    }

    @Override
    public double[] draw(RandomGenerator random) {
        return moved(target.draw(random), -1);
    }

    @Override
    public List<double[]> landmarks() {
        return target.landmarks().stream().map(y -> moved(y, -1)).toList();
    }

    /** Adding the centre rounds x. */
    @Override
    public double accuracy() {
        return Math.max(target.accuracy(), 8 * Math.ulp(Vectors.largest(centre)));
    }

    @Override
    public double termsPerPosterior() {
        return target.termsPerPosterior();
    }

    @Override
    public Posterior posterior(double signal, double noise, double[] x) {
        Posterior posterior = target.posterior(signal, noise, moved(x, signal));
        double[] mean = moved(posterior.mean(), -1);
        return new Posterior() {
            @Override
            public double[] mean() {
                return mean;
            }

            @Override
            public double[] score() {
                return posterior.score();
            }

            @Override
            public double[][] covariance() {
                return posterior.covariance();
            }

            @Override
            public double[][] curvature() {
                return posterior.curvature();
            }
        };
    }

    private double[] moved(double[] point, double share) {
        double[] moved = point.clone();
        Vectors.addScaled(share, centre, moved);
        return moved;
    }
}
