package meanfield.propagator.lyapunov;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;
import meanfield.propagator.lyapunov.Samples.Node;

/**
 * The gauges with rᵢ′ = λ(Dᵢ) + an added term. The first is linear between the samples that resolve it. Some of those are
 * the nodes of this mesh, at which a search looks at the rate. The added term is linear between every second node, the
 * knots: with a free value at each node, R could swing between them unseen.
 */
final class SlackMesh {
    private static final int LEAST_KNOTS = 20;
    private static final int MOST_SAMPLES_BETWEEN_KNOTS = 8;

    /** A linear slack can undo only the linear part of the local rates. The rest moves R by about a tenth of this. */
    private static final double LARGEST_BEND = 1.5;

    /** The first gauge keeps all rᵢ within this of the largest. */
    private static final double FIRST_SPREAD = 2.5;

    private final Samples rates;

    /** For each node, its number among the samples. */
    private final int[] samples;

    private final int[] knots;

    /** For each node, ∫λ(Dᵢ) up to it. */
    private final double[][] growth;

    SlackMesh(Samples rates) {
        this.rates = rates;
        List<Node> nodes = rates.nodes();
        int stride = Math.max(2, Math.min(MOST_SAMPLES_BETWEEN_KNOTS, nodes.size() / LEAST_KNOTS));
        List<Integer> chosen = new ArrayList<>();
        IntStream.Builder places = IntStream.builder();
        for (int first = 0, last = 0; first < nodes.size(); first = ++last) {
            while (nodes.get(last).time() < nodes.get(first).piece().end()) {
                last++;
            }
            int longest = Math.max(2, Math.min(stride, 2 * (last - first) / LocalRates.LEAST_CELLS_IN_PIECE));
            for (int from = first, to; from < last; from = to) {
                to = Math.min(last, from + longest);
                while (to > from + 2 && bend(from, to) > LARGEST_BEND) {
                    to--;
                }
                places.add(chosen.size());
                chosen.addAll(to > from + 1 ? List.of(from, (from + to) / 2) : List.of(from));
            }
            places.add(chosen.size());
            chosen.add(last);
        }
        samples = chosen.stream().mapToInt(Integer::intValue).toArray();
        knots = places.build().toArray();
        growth = new double[samples.length][width()];
        for (int node = 1; node < samples.length; node++) {
            growth[node] = growth[node - 1].clone();
            for (int k = samples[node - 1]; k < samples[node]; k++) {
                double length = nodes.get(k + 1).time() - nodes.get(k).time();
                addTrapezoid(length, rates.value(k), rates.value(k + 1), growth[node]);
            }
        }
    }

    /** Returns the number of nodes. */
    int size() {
        return samples.length;
    }

    int width() {
        return rates.value(0).length;
    }

    Node node(int node) {
        return rates.nodes().get(samples[node]);
    }

    int knots() {
        return knots.length;
    }

    /** Returns which node a knot is. */
    int nodeOf(int knot) {
        return knots[knot];
    }

    double span() {
        return length(0, size() - 1);
    }

    /** Returns the weight of a node in the trapezoid rule. */
    double weight(int node) {
        return length(Math.max(0, node - 1), Math.min(size() - 1, node + 1)) / 2;
    }

    /** Returns the weight of a knot in the trapezoid rule on the knots. */
    double knotWeight(int knot) {
        return length(knots[Math.max(0, knot - 1)], knots[Math.min(knots() - 1, knot + 1)]) / 2;
    }

    double[] localRates(int node) {
        return rates.value(samples[node]);
    }

    /** Returns ∫λ(Dᵢ) over the whole interval. */
    double[] totalGrowth() {
        return growth[size() - 1];
    }

    /** Returns the values at the nodes of what is linear between the knots. */
    double[][] atNodes(double[][] atKnots) {
        double[][] values = new double[size()][width()];
        forEachHat((knot, node, height) -> Vectors.addScaled(height, atKnots[knot], values[node]));
        return values;
    }

    /** Returns for each knot the mean of values at the nodes, weighted by its hat function. */
    double[][] meansAtKnots(double[][] atNodes) {
        double[][] means = new double[knots()][width()];
        forEachHat((knot, node, height) ->
                Vectors.addScaled(height * weight(node) / knotWeight(knot), atNodes[node], means[knot]));
        return means;
    }

    /** Returns R at each node, for the added term at each node. */
    double[][] values(double[][] added) {
        double[] integral = new double[width()];
        double[][] values = new double[size()][width()];
        for (int node = 1; node < size(); node++) {
            addTrapezoid(length(node - 1, node), added[node - 1], added[node], integral);
            values[node] = Vectors.sum(new double[][] {growth[node], integral});
        }
        return values;
    }

    /**
     * Returns at the knots a slack that undoes the damping, which may not be there to have, and that keeps each rᵢ near the
     * largest. A parabola stays between the points where the tangents at its ends meet, so it is those that are held up.
     */
    double[][] firstSlack(double[][] damping) {
        double[][] slack = new double[knots()][width()];
        double[] lifts = new double[width()];
        for (int knot = 0; knot < knots(); knot++) {
            int node = knots[knot];
            double[] ahead =
                    Vectors.combination(
                            new double[] {1, length(node, knots[Math.min(knots() - 1, knot + 1)]) / 2, 1},
                            new double[][] {growth[node], localRates(node), lifts});
            double floor = Range.of(ahead).greatest() - FIRST_SPREAD;
            for (int i = 0; i < ahead.length; i++) {
                double lift = Math.max(0, floor - ahead[i]);
                lifts[i] += lift;
                slack[knot][i] = damping[knot][i] + lift / knotWeight(knot) + 0.5 / span();
            }
        }
        return slack;
    }

    /** Returns the gauge for the added term at each node. It is a parabola between two samples of the local rates. */
    Gauge gauge(double[][] added) {
        List<Double> times = new ArrayList<>(List.of(node(0).time()));
        List<double[]> rows = new ArrayList<>(List.of(new double[width()]));
        for (int node = 1; node < size(); node++) {
            for (int k = samples[node - 1]; k < samples[node]; k++) {
                Node from = rates.nodes().get(k);
                Node to = rates.nodes().get(k + 1);
                double length = to.time() - from.time();
                // A break has no length, and a cell of a few rounding errors has no middle.
                if (length <= 8 * Math.ulp(to.time())) {
                    continue;
                }
                double[][] terms = {rows.get(rows.size() - 1), slope(added, node, k), slope(added, node, k + 1)};
                times.addAll(List.of(from.halfwayTo(to).time(), to.time()));
                rows.add(Vectors.combination(new double[] {1, 3 * length / 8, length / 8}, terms));
                rows.add(Vectors.combination(new double[] {1, length / 2, length / 2}, terms));
            }
        }
        times.set(times.size() - 1, node(size() - 1).time());
        return Gauge.quadratic(
                times.stream().mapToDouble(Double::doubleValue).toArray(), rows.toArray(double[][]::new));
    }

    /** Returns R′ at a sample within the cell that ends at this node. */
    private double[] slope(double[][] added, int node, int sample) {
        double part = (rates.nodes().get(sample).time() - node(node - 1).time()) / length(node - 1, node);
        return Vectors.combination(
                new double[] {1, 1 - part, part}, new double[][] {rates.value(sample), added[node - 1], added[node]});
    }

    /** Returns how far any local rate strays from the line between two samples, times the time between them. */
    private double bend(int from, int to) {
        double start = rates.nodes().get(from).time();
        double length = rates.nodes().get(to).time() - start;
        double largest = 0;
        for (int k = from + 1; k < to; k++) {
            double part = (rates.nodes().get(k).time() - start) / length;
            double[][] terms = {rates.value(k), rates.value(from), rates.value(to)};
            largest = Math.max(largest, Vectors.largest(Vectors.combination(new double[] {-1, 1 - part, part}, terms)));
        }
        return largest * length;
    }

    private double length(int from, int to) {
        return node(to).time() - node(from).time();
    }

    private void forEachHat(Hat action) {
        for (int knot = 0; knot < knots(); knot++) {
            int node = knots[knot];
            action.at(knot, node, 1);
            if (knot + 1 < knots() && knots[knot + 1] == node + 2) {
                double part = length(node, node + 1) / length(node, node + 2);
                action.at(knot, node + 1, 1 - part);
                action.at(knot + 1, node + 1, part);
            }
        }
    }

    private static void addTrapezoid(double length, double[] left, double[] right, double[] sum) {
        Vectors.addScaled(length / 2, left, sum);
        Vectors.addScaled(length / 2, right, sum);
    }

    /** Hears the height at a node of the function that is 1 at a knot and 0 at the others. */
    private interface Hat {
        void at(int knot, int node, double height);
    }
}
