package meanfield.flow.law;

import java.util.Arrays;
import meanfield.core.kernel.Vectors;
import org.hipparchus.special.Gamma;

/**
 * Moments of a group's potential V under the density ∝ exp(-|z|²/2 - V), by the trapezoid rule on a ball.
 *
 * <p>The integrand is analytic, so the error falls like exp(-2πδ / step) for a strip of half-width δ in which it
 * stays bounded (Trefethen and Weideman, 2014). Both the step and the ball are chosen from bounds, not by trial.
 */
final class RidgeQuadrature {
    /** Weights are taken relative to the middle of their range, whose logarithm must fit a double's. */
    private static final double MAX_LOG_RANGE = 1200;

    private final RidgeGroup group;
    private final double spread;

    /** Natural digits: minus the logarithm of the error aimed at. */
    private final double digits;

    private final double[] centre;
    private final double[] steps;
    private final double radius;
    private final double logRange;
    private final double[] phasesAtOrigin;

    // One entry a level: the phases and the gradient of V that the coordinates before it have fixed.
    private final double[][] phases;
    private final double[][] gradients;
    private final double[][] jets;

    private final double[] gradientSum;
    private final double[][] outerSum;
    private final double[] bendSums;

    /** Prepares a rule that aims at the given relative error. */
    RidgeQuadrature(RidgeGroup group, double[] phasesAtOrigin, double spread, double accuracy) {
        digits = -Math.log(accuracy);
        this.group = group;
        this.spread = spread;
        this.phasesAtOrigin = phasesAtOrigin;
        int rank = group.rank();
        centre = group.convexMode(phasesAtOrigin, spread);
        steps = new double[rank];
        Arrays.setAll(steps, this::step);

        // At a distance r from the centre the energy has risen by at least r²/2 - tilt r - min(swing, ripple r).
        double[] residual = group.convexGradient(phasesAtOrigin, spread, centre);
        Vectors.addScaled(1, centre, residual);
        double tilt = Vectors.norm(residual);
        double swing = 0;
        double ripple = 0;
        for (int k = 0; k < group.ridges.length; k++) {
            double size = Math.abs(group.ridges[k].amplitude);
            if (group.ridges[k].shape == Ridge.Shape.COS) {
                swing += 2 * size;
                ripple += size * spread * group.lengths[k];
            } else if (group.ridges[k].isConcave()) {
                tilt += size * spread * group.lengths[k];
            }
        }
        radius = Math.min(reach(tilt, digits + swing), reach(tilt + ripple, digits));
        logRange = tilt * tilt / 2 + swing;

        phases = new double[rank + 1][];
        Arrays.setAll(phases, level -> phasesAtOrigin.clone());
        gradients = new double[rank + 1][rank];
        jets = new double[group.ridges.length][3];
        gradientSum = new double[rank];
        outerSum = new double[rank][rank];
        bendSums = new double[group.ridges.length];
    }

    private static double reach(double slope, double depth) {
        return slope + Math.sqrt(slope * slope + 2 * depth);
    }

    /** Narrows the strip for as long as that lengthens the step. */
    private double step(int axis) {
        // The error is relative to |∇V|², which cancels down to the size of the answer.
        double force = 0;
        for (int k = 0; k < group.ridges.length; k++) {
            force += Math.abs(group.ridges[k].amplitude) * group.lengths[k];
        }
        double depth = digits + 2 * Math.log1p(force);
        double best = 0;
        for (double strip = Math.sqrt(2 * depth); strip > Double.MIN_NORMAL; strip *= 0.85) {
            double exponent = depth + strip * strip / 2;
            for (int k = 0; k < group.ridges.length; k++) {
                exponent += group.ridges[k].growthOffAxis(strip * spread * Math.abs(group.coordinates[k][axis]));
            }
            double step = 2 * Math.PI * strip / exponent;
            if (step < best) {
                break;
            }
            best = step;
        }
        return best;
    }

    /** Returns about how many nodes the rule has, or infinity if its weights would overflow. */
    double nodeCount() {
        double count = Math.pow(Math.PI, group.rank() / 2.0) / Gamma.gamma(group.rank() / 2.0 + 1);
        for (double step : steps) {
            count *= radius / step;
        }
        return logRange <= MAX_LOG_RANGE && count >= 0 ? count : Double.POSITIVE_INFINITY;
    }

    /** Adds E[∇V] to the force and E[∇²V] - Cov(∇V) to the stiffness, with derivatives in y. Call it once. */
    void addTo(double[] force, double[][] stiffness) {
        double centreEnergy = Vectors.dot(centre, centre) / 2;
        for (int k = 0; k < jets.length; k++) {
            group.ridges[k].evaluate(phasesAtOrigin[k] + spread * Vectors.dot(group.coordinates[k], centre), jets[k]);
            centreEnergy += jets[k][0];
        }
        double mass = sum(0, radius * radius, logRange / 2 - centreEnergy);
        for (int i = 0; i < group.rank(); i++) {
            Vectors.addScaled(gradientSum[i] / mass, group.basis[i], force);
            for (int j = 0; j < group.rank(); j++) {
                double covariance = outerSum[i][j] / mass - (gradientSum[i] / mass) * (gradientSum[j] / mass);
                Moments.addOuter(stiffness, -covariance, group.basis[i], group.basis[j]);
            }
        }
        for (int k = 0; k < jets.length; k++) {
            Moments.addOuter(stiffness, bendSums[k] / mass, group.ridges[k].direction, group.ridges[k].direction);
        }
    }

    /** Sums over the coordinates from this level on, within what is left of the squared radius; returns the mass. */
    private double sum(int level, double room, double energySoFar) {
        double[] gradient = gradients[level + 1];
        double mass = 0;
        int half = (int) (Math.sqrt(Math.max(room, 0)) / steps[level]);
        for (int node = -half; node <= half; node++) {
            double offset = node * steps[level];
            double energy = energySoFar + moveTo(level, centre[level] + offset);
            double weight;
            if (level + 1 < steps.length) {
                weight = sum(level + 1, room - offset * offset, energy);
            } else {
                weight = Math.exp(-energy);
                Vectors.addScaled(weight, gradient, gradientSum);
                Moments.addOuter(outerSum, weight, gradient, gradient);
            }
            for (int k = 0; k < jets.length; k++) {
                bendSums[k] += group.levels[k] == level ? weight * jets[k][2] : 0;
            }
            mass += weight;
        }
        return mass;
    }

    /** Sets one coordinate, evaluates the ridges that it completes, and returns the energy that they and it add. */
    private double moveTo(int level, double z) {
        double energy = z * z / 2;
        double[] gradient = gradients[level + 1];
        for (int axis = 0; axis < gradient.length; axis++) {
            gradient[axis] = gradients[level][axis];
        }
        for (int k = 0; k < jets.length; k++) {
            phases[level + 1][k] = phases[level][k] + spread * group.coordinates[k][level] * z;
            if (group.levels[k] == level) {
                group.ridges[k].evaluate(phases[level + 1][k], jets[k]);
                energy += jets[k][0];
                Vectors.addScaled(jets[k][1], group.coordinates[k], gradient);
            }
        }
        return energy;
    }
}
