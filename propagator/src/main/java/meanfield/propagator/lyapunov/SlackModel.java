package meanfield.propagator.lyapunov;

import java.util.Arrays;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Vectors;

/**
 * A convex model of the Lagrangian that {@link SlackSearch} minimises, in which neurons meet only through the maximum:
 *
 * <pre>max rᵢ(T) + ∫ Σᵢ (αᵢ e^(−2δᵢ) + βᵢ e^(2δᵢ)) / sᵢ</pre>
 *
 * Here δᵢ is how far rᵢ has moved against the others. A mode's part on a neuron is the force of the others divided by
 * the slack, and that force grows like e^(±δᵢ), which gives the form. α and β match the derivatives of the last rounds.
 */
final class SlackModel implements State {
    /** The share of the earlier rounds in α and β. */
    private static final double MEMORY = 0.6;

    private static final int NEWTON_STEPS = 4;
    private static final double STEP = 0.7;

    /** Every neuron gets this part of the mean term, so that one which no mode has reached still stays with the others. */
    private static final double FLOOR = 0.1;

    private final SlackMesh mesh;
    private final double[][] damping;
    private final double accuracy;
    private final int width;
    private final double[][] alpha;
    private final double[][] beta;

    /** R where δ = 0. */
    private final double[][] origin;

    /** The derivatives of max rᵢ(T), which add up to 1. */
    private final double[] shares;

    SlackModel(SlackMesh mesh, double[][] damping, double[][] slack, double accuracy) {
        this.mesh = mesh;
        this.damping = damping;
        this.accuracy = accuracy;
        width = mesh.width();
        alpha = new double[mesh.size()][width];
        beta = new double[mesh.size()][width];
        origin = mesh.values(mesh.atNodes(SlackSearch.difference(slack, damping)));
        shares = new double[width];
        Arrays.fill(shares, 1.0 / width);
    }

    @Override
    public void transfer(Archive archive) {
        archive.fill(alpha);
        archive.fill(beta);
        archive.fill(origin);
        archive.fill(shares);
    }

    /** Takes in the derivatives −∂/∂sᵢ and ∂/∂rᵢ at each node, for this slack at the knots. */
    void learn(double[][] atKnots, double[][] bySlope, double[][] byValue, boolean first) {
        double[][] slack = mesh.atNodes(atKnots);
        moveOriginTo(atKnots);
        double kept = first ? 0 : MEMORY;
        for (int node = 0; node < slack.length; node++) {
            double floor = FLOOR * Vectors.dot(bySlope[node], slack[node]) / width;
            for (int i = 0; i < width; i++) {
                double half = byValue[node][i] / 2;
                double term = Math.max(bySlope[node][i] * slack[node][i], Math.abs(half)) + floor;
                alpha[node][i] = kept * alpha[node][i] + (1 - kept) * slack[node][i] * (term - half) / 2;
                beta[node][i] = kept * beta[node][i] + (1 - kept) * slack[node][i] * (term + half) / 2;
            }
        }
    }

    /** Moves the slack at the knots toward the minimum, by damped Newton steps that keep it positive and move no rᵢ by more than the radius. */
    void minimise(double[][] slack, double radius) {
        double least = accuracy / 2 / mesh.span();
        for (int step = 0; step < NEWTON_STEPS; step++) {
            moveOriginTo(slack);
            double[][] move = newtonStep(slack, least);
            double[] moved = new double[width];
            for (int knot = 0; knot < slack.length; knot++) {
                double weight = mesh.knotWeight(knot);
                for (int i = 0; i < width; i++) {
                    double own = slack[knot][i];
                    double change = Math.max(-0.6 * (own - least), Math.min(2 * own, STEP * move[knot][i]));
                    double reached = Math.max(-radius, Math.min(radius, moved[i] + weight * change));
                    slack[knot][i] += (reached - moved[i]) / weight;
                    moved[i] = reached;
                }
            }
        }
    }

    /** Folds the factors e^(±2δ) into α and β. A common move changes nothing, so δ has a weighted mean of 0. */
    private void moveOriginTo(double[][] atKnots) {
        double[][] slack = mesh.atNodes(atKnots);
        double[][] r = mesh.values(mesh.atNodes(SlackSearch.difference(atKnots, damping)));
        double[] factors = new double[width];
        for (int node = 0; node < r.length; node++) {
            double weights = Double.MIN_NORMAL;
            double common = 0;
            for (int i = 0; i < width; i++) {
                double weight = (alpha[node][i] + beta[node][i]) / slack[node][i];
                factors[i] = r[node][i] - origin[node][i];
                weights += weight;
                common += weight * factors[i];
            }
            for (int i = 0; i < width; i++) {
                factors[i] = 2 * (factors[i] - common / weights);
            }
            Kernels.get().exp(factors, width);
            for (int i = 0; i < width; i++) {
                alpha[node][i] /= factors[i];
                beta[node][i] *= factors[i];
            }
            origin[node] = r[node];
        }
    }

    /**
     * Each neuron's step is a linear-quadratic control problem, which Riccati's recursion solves backward in time. It
     * is solved for a share of 0 in the maximum and for a unit of share, and the shares are then chosen together.
     */
    private double[][] newtonStep(double[][] slack, double least) {
        double[][][] derivatives = derivatives(mesh.atNodes(slack));
        double[][] gradients = mesh.meansAtKnots(derivatives[0]);
        double[][] slackBends = mesh.meansAtKnots(derivatives[1]);
        double[][] valueBends = mesh.meansAtKnots(derivatives[2]);
        double[][] free = new double[slack.length][width];
        double[][] perShare = new double[slack.length][width];
        double[][] gains = new double[slack.length][width];
        double[] curvatures = new double[width];
        double[] freeSlopes = new double[width];
        double[] shareSlopes = new double[width];
        Arrays.fill(shareSlopes, 1);
        for (int knot = slack.length - 1; knot >= 0; knot--) {
            double weight = mesh.knotWeight(knot);
            for (int i = 0; i < width; i++) {
                // The second term shortens a step toward the least slack, as an interior method does.
                double bend = slackBends[knot][i]
                        + Math.max(0, gradients[knot][i] + shares[i]) / Math.max(slack[knot][i] - least, 1e-3 * least);
                curvatures[i] += weight * valueBends[knot][i];
                double pivot = bend + weight * curvatures[i];
                free[knot][i] = -(gradients[knot][i] + freeSlopes[i]) / pivot;
                perShare[knot][i] = -shareSlopes[i] / pivot;
                gains[knot][i] = -curvatures[i] / pivot;
                freeSlopes[i] += weight * curvatures[i] * free[knot][i];
                shareSlopes[i] += weight * curvatures[i] * perShare[knot][i];
                curvatures[i] *= bend / pivot;
            }
        }
        chooseShares(followForward(free, gains), followForward(perShare, gains));
        for (int knot = 0; knot < slack.length; knot++) {
            for (int i = 0; i < width; i++) {
                free[knot][i] += shares[i] * perShare[knot][i];
            }
        }
        return free;
    }

    /**
     * Returns at the nodes, for each unit of time, the derivative of the integral by the slack, which moves every later
     * r as well, and the second derivatives of the integrand by the slack and by r.
     */
    private double[][][] derivatives(double[][] slack) {
        double[][][] derivatives = new double[3][slack.length][width];
        double[] later = new double[width];
        for (int node = slack.length - 1; node >= 0; node--) {
            double weight = mesh.weight(node);
            for (int i = 0; i < width; i++) {
                double inverse = 1 / slack[node][i];
                double term = (alpha[node][i] + beta[node][i]) * inverse;
                double byValue = 2 * (beta[node][i] - alpha[node][i]) * inverse;
                derivatives[0][node][i] = later[i] + weight * byValue / 2 - term * inverse;
                derivatives[1][node][i] = 2 * term * inverse * inverse;
                derivatives[2][node][i] = 4 * term;
                later[i] += weight * byValue;
            }
        }
        return derivatives;
    }

    /** Adds the feedback from the earlier steps to each, and returns how far they move r(T). */
    private double[] followForward(double[][] steps, double[][] gains) {
        double[] moved = new double[width];
        for (int knot = 0; knot < steps.length; knot++) {
            for (int i = 0; i < width; i++) {
                steps[knot][i] += gains[knot][i] * moved[i];
            }
            Vectors.addScaled(mesh.knotWeight(knot), steps[knot], moved);
        }
        return moved;
    }

    /** Finds the level such that the shares which hold each rᵢ(T) down to it add up to 1, in a proximal step. */
    private void chooseShares(double[] freeMoves, double[] movesPerShare) {
        double softness = 2 * accuracy;
        double[] tops = new double[width];
        double[] yields = new double[width];
        double low = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < width; i++) {
            tops[i] = origin[origin.length - 1][i] + freeMoves[i] + softness * shares[i];
            yields[i] = softness - movesPerShare[i];
            low = Math.max(low, tops[i] - yields[i]);
        }
        // The sum of the shares is convex and piecewise linear in the level, so Newton's method ends from below.
        double level = low;
        for (double last = Double.NEGATIVE_INFINITY; level > last; ) {
            double sum = 0;
            double slope = 0;
            for (int i = 0; i < width; i++) {
                shares[i] = Math.max(0, tops[i] - level) / yields[i];
                sum += shares[i];
                slope += shares[i] > 0 ? 1 / yields[i] : 0;
            }
            last = level;
            level += sum > 1 + 1e-9 ? (sum - 1) / slope : 0;
        }
    }
}
