package meanfield.propagator.volterra;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Rising times for the trapezoid rule, in cells of two steps. A time comes twice where the integrand may jump. Leaving
 * out the middle of each cell gives a coarser rule, and the difference between the two estimates the error.
 */
final class Mesh {
    private final double[] times;
    private final int[] fine;
    private final int[] coarse;

    Mesh(double[] times, int[] cellEnds) {
        this.times = times;
        fine = IntStream.range(0, times.length).toArray();
        coarse = cellEnds;
    }

    int size() {
        return times.length;
    }

    double time(int node) {
        return times[node];
    }

    Rule fine() {
        return new Rule(fine);
    }

    Rule coarse() {
        return new Rule(coarse);
    }

    /** The trapezoid rule on some of the nodes. */
    final class Rule {
        final int[] nodes;

        private Rule(int[] nodes) {
            this.nodes = nodes;
        }

        /** Returns the rule from one of its nodes to another. */
        Rule between(int first, int last) {
            return new Rule(
                    Arrays.copyOfRange(nodes, Arrays.binarySearch(nodes, first), Arrays.binarySearch(nodes, last) + 1));
        }

        /** Returns the length of the step that ends at the k-th node, or 0 if there is none. */
        double step(int k) {
            return k == 0 || k == nodes.length ? 0 : times[nodes[k]] - times[nodes[k - 1]];
        }

        double weight(int k) {
            return 0.5 * (step(k) + step(k + 1));
        }

        double largest(IntToDoubleFunction function) {
            return Arrays.stream(nodes).mapToDouble(function).max().orElseThrow();
        }

        /** Returns the integral of a function of the node, from the first node to each, by node of the mesh. */
        double[] running(IntToDoubleFunction function) {
            double[] sums = new double[times.length];
            for (int k = 1; k < nodes.length; k++) {
                double mean = 0.5 * (function.applyAsDouble(nodes[k - 1]) + function.applyAsDouble(nodes[k]));
                sums[nodes[k]] = sums[nodes[k - 1]] + step(k) * mean;
            }
            return sums;
        }

        /**
         * Returns log x at each node, for x′ = rate · x + g′. Both are functions of the node, and g must not fall.
         * Logarithms, because the rate of Proposition 2 is easily in the thousands.
         */
        double[] logGrowth(double start, IntToDoubleFunction rate, double[] g) {
            double[] logs = new double[nodes.length];
            logs[0] = StrictMath.log(start);
            for (int k = 1; k < nodes.length; k++) {
                double exponent = 0.5 * step(k) * (rate.applyAsDouble(nodes[k - 1]) + rate.applyAsDouble(nodes[k]));
                double half = StrictMath.log(0.5 * Math.max(0, g[nodes[k]] - g[nodes[k - 1]]));
                logs[k] = logSum(logSum(logs[k - 1], half) + exponent, half);
            }
            return logs;
        }
    }

    /** Returns log(e^a + e^b). */
    static double logSum(double a, double b) {
        double top = Math.max(a, b);
        return Double.isInfinite(top) ? top : top + StrictMath.log1p(StrictMath.exp(Math.min(a, b) - top));
    }
}
