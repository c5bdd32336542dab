package meanfield.propagator.lyapunov;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;
import meanfield.propagator.lyapunov.Samples.Node;

/**
 * The gauges with rᵢ′ = λ(Dᵢ) + an added term. The first is linear between the nodes that resolve it, and the second
 * between a few of those, which are the nodes of this mesh.
 */
final class SlackMesh {
    private static final int LEAST_CELLS = 20;
    private static final int MOST_FINE_CELLS_IN_ONE = 8;

    /** The first gauge keeps all rᵢ within this of the largest. */
    private static final double FIRST_SPREAD = 2.5;

    private final Samples rates;

    /** For each node, its number among the samples. */
    private final int[] fine;

    /** For each node, ∫λ(Dᵢ) up to it. */
    private final double[][] growth;

    SlackMesh(Samples rates) {
        this.rates = rates;
        List<Node> nodes = rates.nodes();
        int stride = Math.max(1, Math.min(MOST_FINE_CELLS_IN_ONE, nodes.size() / LEAST_CELLS));
        List<Integer> chosen = new ArrayList<>();
        for (int first = 0, last = 0; first < nodes.size(); first = ++last) {
            while (nodes.get(last).time() < nodes.get(first).piece().end()) {
                last++;
            }
            int cells = Math.max(
                    Math.min(last - first, LocalRates.LEAST_CELLS_IN_PIECE), (last - first + stride - 1) / stride);
            for (int k = 0; k <= cells; k++) {
                chosen.add(first + (int) ((long) (last - first) * k / cells));
            }
        }
        fine = chosen.stream().mapToInt(Integer::intValue).toArray();
        growth = new double[fine.length][width()];
        for (int node = 1; node < fine.length; node++) {
            growth[node] = growth[node - 1].clone();
            for (int k = fine[node - 1]; k < fine[node]; k++) {
                double length = nodes.get(k + 1).time() - nodes.get(k).time();
                addTrapezoid(length, rates.value(k), rates.value(k + 1), growth[node]);
            }
        }
    }

    int size() {
        return fine.length;
    }

    int width() {
        return rates.value(0).length;
    }

    Node node(int node) {
        return rates.nodes().get(fine[node]);
    }

    double span() {
        return node(size() - 1).time() - node(0).time();
    }

    /** Returns the weight of a node in the trapezoid rule. */
    double weight(int node) {
        return (lengthBefore(node) + lengthBefore(node + 1)) / 2;
    }

    /** Returns the length of the cell that ends at a node, which is 0 at a break and past the ends. */
    double lengthBefore(int node) {
        return node == 0 || node == size()
                ? 0
                : node(node).time() - node(node - 1).time();
    }

    double[] localRates(int node) {
        return rates.value(fine[node]);
    }

    /** Returns ∫λ(Dᵢ) over the whole interval. */
    double[] totalGrowth() {
        return growth[size() - 1];
    }

    /** Returns R at each node. */
    double[][] values(double[][] added) {
        double[] integral = new double[width()];
        double[][] values = new double[size()][width()];
        for (int node = 1; node < size(); node++) {
            addTrapezoid(lengthBefore(node), added[node - 1], added[node], integral);
            values[node] = Vectors.sum(new double[][] {growth[node], integral});
        }
        return values;
    }

    /** Returns a small slack for all, and what more it takes to keep each rᵢ near the largest. */
    double[][] firstSlack() {
        double[][] slack = new double[size()][width()];
        double[] lifts = new double[width()];
        for (int node = 1; node < size(); node++) {
            double[] r = Vectors.sum(new double[][] {growth[node], lifts});
            double floor = Range.of(r).greatest() - FIRST_SPREAD;
            for (int i = 0; i < r.length; i++) {
                double lift = Math.max(0, floor - r[i]);
                lifts[i] += lift;
                slack[node - 1][i] += lift / 2 / weight(node - 1);
                slack[node][i] += lift / 2 / weight(node);
            }
        }
        for (double[] row : slack) {
            Arrays.setAll(row, i -> row[i] + 0.5 / span());
        }
        return slack;
    }

    /** Returns the gauge, which is a parabola between two samples of the local rates. */
    Gauge gauge(double[][] added) {
        List<Double> times = new ArrayList<>(List.of(node(0).time()));
        List<double[]> rows = new ArrayList<>(List.of(new double[width()]));
        for (int node :
                IntStream.range(1, size()).filter(k -> lengthBefore(k) > 0).toArray()) {
            for (int k = fine[node - 1]; k < fine[node]; k++) {
                Node from = rates.nodes().get(k);
                Node to = rates.nodes().get(k + 1);
                double length = to.time() - from.time();
                double[][] terms = {rows.get(rows.size() - 1), slope(added, node, k), slope(added, node, k + 1)};
                times.addAll(List.of(from.halfwayTo(to).time(), to.time()));
                rows.add(Vectors.combination(new double[] {1, 3 * length / 8, length / 8}, terms));
                rows.add(Vectors.combination(new double[] {1, length / 2, length / 2}, terms));
            }
        }
        return Gauge.quadratic(
                times.stream().mapToDouble(Double::doubleValue).toArray(), rows.toArray(double[][]::new));
    }

    /** Returns R′ at a sample within the cell that ends at this node. */
    private double[] slope(double[][] added, int node, int sample) {
        double part = (rates.nodes().get(sample).time() - node(node - 1).time()) / lengthBefore(node);
        return Vectors.combination(
                new double[] {1, 1 - part, part}, new double[][] {rates.value(sample), added[node - 1], added[node]});
    }

    private static void addTrapezoid(double length, double[] left, double[] right, double[] sum) {
        Vectors.addScaled(length / 2, left, sum);
        Vectors.addScaled(length / 2, right, sum);
    }
}
