package meanfield.particles.infinite;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import meanfield.core.kernel.Vectors;

/**
 * The integrand of (3.9): the top eigenvalue of D − R′ − ½(e^R H e^−R + e^−R H e^R) over all blocks. With H = G Gᵀ, the
 * last term is S Sᵀ − C Cᵀ for S = sinh(R − c) G, C = cosh(R − c) G and any number c.
 */
final class DiagonalPenalty implements Penalty {
    /** A search sees so many blocks, and so many eigenfunctions of each: those of the lowest degrees. */
    private static final int SEARCHED = 5;

    /** A search takes this norm of the blocks' eigenvalues for their maximum. */
    private static final int POWER = 12;

    /** A search takes a rate below this share of the trace of H for 0. */
    private static final double LEAST_SHARE = 1e-6;

    private final Snapshot nodes;
    private final double[] deficits;
    private List<double[][]> searched = List.of();
    private double least;

    DiagonalPenalty(Snapshot nodes) {
        this.nodes = nodes;
        deficits = nodes.deficits();
    }

    /** A column of G that is left out can lift the eigenvalue by no more than the square of its column of S. */
    @Override
    public double fromAbove(double[] r, double[] slack, double range, double accuracy) {
        Hyperbolic gauge = new Hyperbolic(r, nodes.mean(r));
        double[] gaps = gaps(slack);
        double top = accuracy;
        for (Harmonics harmonics : nodes.flow().harmonics()) {
            double[][] factor = nodes.factor(harmonics);
            double[] lifts = Stream.of(times(gauge.sinh, factor))
                    .mapToDouble(column -> Vectors.dot(column, column))
                    .toArray();
            if (Vectors.sum(lifts) <= top) {
                continue;
            }
            int kept = lifts.length;
            double dropped = 0;
            while (kept > 1 && dropped + lifts[kept - 1] <= accuracy) {
                dropped += lifts[--kept];
            }
            double floor = Math.max(accuracy, top - dropped);
            top = dropped + equation(gaps, gauge, Arrays.copyOf(factor, kept)).solve(floor, floor, 1e-5);
        }
        return top;
    }

    @Override
    public double smoothed(double[] r, double[] slack, double[] byR, double[] bySlack) {
        if (searched.isEmpty()) {
            searched = nodes.flow().harmonics().stream()
                    .limit(SEARCHED)
                    .map(nodes::factor)
                    .map(factor -> Arrays.copyOf(factor, Math.min(factor.length, SEARCHED)))
                    .toList();
            least = Double.MIN_NORMAL
                    + LEAST_SHARE
                            * searched.stream()
                                    .flatMap(Stream::of)
                                    .mapToDouble(column -> Vectors.dot(column, column))
                                    .sum();
        }
        Hyperbolic gauge = new Hyperbolic(r, nodes.mean(r));
        double[] gaps = gaps(slack);
        double[] values = new double[searched.size()];
        SecularEquation[] equations = new SecularEquation[values.length];
        double top = 0;
        for (int block = 0; block < values.length; block++) {
            // A block with half the largest eigenvalue has no weight in the norm.
            double floor = Math.max(least, top / 2);
            equations[block] = equation(gaps, gauge, searched.get(block));
            double value = equations[block].solve(top, floor, 2e-3);
            values[block] = value > floor ? value : 0;
            top = Math.max(top, values[block]);
        }
        double largest = top;
        double norm = largest == 0
                ? 0
                : largest
                        * StrictMath.pow(
                                Arrays.stream(values)
                                        .map(value -> StrictMath.pow(value / largest, POWER))
                                        .sum(),
                                1.0 / POWER);
        for (int block = 0; block < values.length; block++) {
            if (values[block] > largest / 2) {
                double weight = StrictMath.pow(values[block] / norm, POWER - 1);
                addDerivatives(weight, equations[block].eigenvector(), gauge, searched.get(block), byR, bySlack);
            }
        }
        return norm;
    }

    /** For the eigenvector x, the eigenvalue is ‖Sᵀx‖² − ‖Cᵀx‖² − Σ gap x², and x may be held fixed. */
    private static void addDerivatives(
            double weight, double[] x, Hyperbolic gauge, double[][] factor, double[] byR, double[] bySlack) {
        double[] sinhX = times(gauge.sinh, x);
        double[] coshX = times(gauge.cosh, x);
        double[] bySinh = image(factor, sinhX);
        double[] byCosh = image(factor, coshX);
        for (int first = 0; first < x.length; first += byR.length) {
            for (int node = 0, i = first; node < byR.length; node++, i++) {
                byR[node] += 2 * weight * (coshX[i] * bySinh[i] - sinhX[i] * byCosh[i]);
                bySlack[node] -= weight * x[i] * x[i];
            }
        }
    }

    /** Returns G Gᵀ x. */
    private static double[] image(double[][] factor, double[] x) {
        return Vectors.combination(
                Stream.of(factor).mapToDouble(column -> Vectors.dot(column, x)).toArray(), factor);
    }

    /** Returns the diagonal of R′ − D. */
    private double[] gaps(double[] slack) {
        double[] gaps = deficits.clone();
        for (int first = 0; first < gaps.length; first += slack.length) {
            Vectors.addScaled(1, slack, 0, gaps, first, slack.length);
        }
        return gaps;
    }

    private static SecularEquation equation(double[] gaps, Hyperbolic gauge, double[][] factor) {
        return new SecularEquation(gaps, times(gauge.cosh, factor), times(gauge.sinh, factor));
    }

    private static double[][] times(double[] byNode, double[][] columns) {
        return Stream.of(columns).map(column -> times(byNode, column)).toArray(double[][]::new);
    }

    private static double[] times(double[] byNode, double[] vector) {
        double[] product = new double[vector.length];
        for (int first = 0; first < vector.length; first += byNode.length) {
            for (int node = 0; node < byNode.length; node++) {
                product[first + node] = byNode[node] * vector[first + node];
            }
        }
        return product;
    }
}
