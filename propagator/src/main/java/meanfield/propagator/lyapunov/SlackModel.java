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
    private static final double LARGEST_MOVE = 3;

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

    SlackModel(SlackMesh mesh, double[][] damping, double accuracy) {
        this.mesh = mesh;
        this.damping = damping;
        this.accuracy = accuracy;
        width = mesh.width();
        alpha = new double[mesh.size()][width];
        beta = new double[mesh.size()][width];
        origin = new double[mesh.size()][width];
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

    /** Takes in the derivatives −∂/∂sᵢ and ∂/∂rᵢ at this slack. */
    void learn(double[][] slack, double[][] bySlope, double[][] byValue, boolean first) {
        moveOriginTo(slack);
        double kept = first ? 0 : MEMORY;
        for (int node = 0; node < slack.length; node++) {
            for (int i = 0; i < width; i++) {
                double half = byValue[node][i] / 2;
                double term = Math.max(bySlope[node][i] * slack[node][i], Math.abs(half)) + 1e-30;
                alpha[node][i] = kept * alpha[node][i] + (1 - kept) * slack[node][i] * (term - half) / 2;
                beta[node][i] = kept * beta[node][i] + (1 - kept) * slack[node][i] * (term + half) / 2;
            }
        }
    }

    /** Moves the slack toward the minimum by damped Newton steps that keep it positive. */
    void minimise(double[][] slack) {
        double least = accuracy / 2 / mesh.span();
        for (int step = 0; step < NEWTON_STEPS; step++) {
            double[][] move = newtonStep(slack, least);
            for (int node = 0; node < slack.length; node++) {
                for (int i = 0; i < width; i++) {
                    double own = slack[node][i];
                    slack[node][i] += Math.max(-0.6 * (own - least), Math.min(2 * own, STEP * move[node][i]));
                }
            }
            moveOriginTo(slack);
        }
    }

    /** Folds the factors e^(±2δ) into α and β. A common move changes nothing, so δ has a weighted mean of 0. */
    private void moveOriginTo(double[][] slack) {
        double[][] r = mesh.values(SlackSearch.difference(slack, damping));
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
                factors[i] = 2 * Math.max(-LARGEST_MOVE, Math.min(LARGEST_MOVE, factors[i] - common / weights));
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
        int count = slack.length;
        double[][] free = new double[count][width];
        double[][] perShare = new double[count][width];
        double[][] gains = new double[count][width];
        double[] later = new double[width];
        double[] curvatures = new double[width];
        double[] freeSlopes = new double[width];
        double[] shareSlopes = new double[width];
        Arrays.fill(shareSlopes, 1);
        for (int node = count - 1; node >= 0; node--) {
            double weight = mesh.weight(node);
            for (int i = 0; i < width; i++) {
                double own = slack[node][i];
                double term = (alpha[node][i] + beta[node][i]) / own;
                double byValue = 2 * (beta[node][i] - alpha[node][i]) / own;
                double gradient = later[i] + weight * byValue / 2 - term / own;
                later[i] += weight * byValue;
                // The second term shortens a step toward the least slack, as an interior method does.
                double bend = 2 * term / (own * own)
                        + Math.max(0, gradient + shares[i]) / Math.max(own - least, 1e-3 * least);
                curvatures[i] += 4 * weight * term;
                double pivot = bend + weight * curvatures[i];
                free[node][i] = -(gradient + freeSlopes[i]) / pivot;
                perShare[node][i] = -shareSlopes[i] / pivot;
                gains[node][i] = -curvatures[i] / pivot;
                freeSlopes[i] += weight * curvatures[i] * free[node][i];
                shareSlopes[i] += weight * curvatures[i] * perShare[node][i];
                curvatures[i] *= bend / pivot;
            }
        }
        chooseShares(followForward(free, gains), followForward(perShare, gains));
        for (int node = 0; node < count; node++) {
            for (int i = 0; i < width; i++) {
                free[node][i] += shares[i] * perShare[node][i];
            }
        }
        return free;
    }

    /** Adds the feedback from the earlier steps to each, and returns how far they move r(T). */
    private double[] followForward(double[][] steps, double[][] gains) {
        double[] moved = new double[width];
        for (int node = 0; node < steps.length; node++) {
            for (int i = 0; i < width; i++) {
                steps[node][i] += gains[node][i] * moved[i];
            }
            Vectors.addScaled(mesh.weight(node), steps[node], moved);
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
