package meanfield.flow.transport;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import meanfield.core.Parallel;
import org.hipparchus.util.KthSelector;

/**
 * An optimal plan between two clouds of equal mass, by column generation from coarse to fine.
 *
 * <p>The plan for clouds a quarter the size suggests a few arcs for each point. The simplex method solves the
 * problem on those alone; a scan of all pairs then finds arcs that would improve it, and so on until a scan finds
 * none, which proves the plan optimal.
 */
final class Transport {
    private static final int SMALL = 32;

    /** A scan offers each point its best arc among every LANES-th point of the other side. A power of two. */
    private static final int LANES = 8;

    private static final int ARCS_KEPT_PER_POINT = 5;
    private static final int ROWS_AT_ONCE = 16;

    /** Several times the relative rounding error of a float. */
    private static final double FLOAT_MARGIN = 4e-7;

    private final Cloud sources;
    private final Cloud sinks;
    private final Costs costs;
    private final NetworkSimplex simplex;
    private final Arcs arcs = new Arcs();

    /** Solves the problem, given a length that no arc of some optimal plan exceeds. */
    Transport(Cloud sources, Cloud sinks, double longest) {
        this.sources = sources;
        this.sinks = sinks;
        simplex = new NetworkSimplex(sources, sinks);
        costs = new Costs(sources, sinks, Math.scalb(0.5, -Math.getExponent(longest)));
        if (Math.max(sources.size(), sinks.size()) > SMALL) {
            new Transport(sources.coarsened(), sinks.coarsened(), longest).simplex.forEachArc(this::offerMembers);
        }
        do {
            simplex.optimise(arcs);
        } while (offerImprovingArcs());
    }

    /** Returns the sum of mass times distance. */
    double work() {
        double[] work = {0};
        simplex.forEachArc((source, sink, mass) ->
                work[0] += (double) mass * Cloud.distance(sources.point(source), sinks.point(sink)));
        return work[0];
    }

    private void offerMembers(int sourceGroup, int sinkGroup, long mass) {
        int sourceEnd = Math.min(sources.size(), (sourceGroup + 1) * Cloud.GROUP);
        int sinkEnd = Math.min(sinks.size(), (sinkGroup + 1) * Cloud.GROUP);
        for (int source = sourceGroup * Cloud.GROUP; source < sourceEnd; source++) {
            for (int sink = sinkGroup * Cloud.GROUP; sink < sinkEnd; sink++) {
                double cost = costs.between(source, sink);
                if (cost < NetworkSimplex.HUB_ROUTE) {
                    arcs.add(source, sink, simplex.onGrid(cost));
                }
            }
        }
    }

    private boolean offerImprovingArcs() {
        // Potentials are taken from their median, so that outliers cost the floats of the others no digits.
        int origin = IntStream.range(sources.size(), sources.size() + sinks.size())
                .boxed()
                .sorted(Comparator.comparingDouble(node -> simplex.potentialAbove(node, 0)))
                .toList()
                .get(sinks.size() / 2);
        float[] sinkPotentials = new float[sinks.size()];
        for (int sink = 0; sink < sinkPotentials.length; sink++) {
            sinkPotentials[sink] = roundedUp(simplex.potentialAbove(sources.size() + sink, origin));
        }
        Scan[] scans = new Scan[LANES];
        Parallel.forEach(
                LANES,
                4.0 * sources.size() * sinks.size(),
                lane -> scans[lane] = new Scan(lane, origin, sinkPotentials));
        dropIdleArcs();
        int before = arcs.count;
        for (Scan scan : scans) {
            for (int arc = 0; arc < scan.found.count; arc++) {
                arcs.add(scan.found.sources[arc], scan.found.sinks[arc], scan.found.costs[arc]);
            }
        }
        return arcs.count > before;
    }

    /** Keeps only the arcs nearest to entering, since every pivot pays for the length of the list. */
    private void dropIdleArcs() {
        double[] slacks = new double[arcs.count];
        Arrays.setAll(slacks, arc -> simplex.slack(arcs.sources[arc], arcs.sinks[arc], arcs.costs[arc]));
        int wanted = ARCS_KEPT_PER_POINT * (sources.size() + sinks.size());
        if (slacks.length > wanted) {
            double limit = new KthSelector().select(slacks.clone(), null, wanted);
            arcs.retain(arc -> slacks[arc] <= limit);
        }
    }

    private static float roundedUp(double value) {
        return (float) (value + FLOAT_MARGIN * Math.abs(value) + 1e-18);
    }

    /** The best improving arcs from one lane of sources. Floats rule out most pairs, and doubles decide the rest. */
    private final class Scan {
        final Arcs found = new Arcs();

        private final float[] sinkPotentials;
        private final float[] sinkSlack = new float[sinks.size()];
        private final int[] sinkChoice = new int[sinks.size()];
        private final float[] laneSlack = new float[LANES];
        private final int[] laneChoice = new int[LANES];

        Scan(int lane, int origin, float[] sinkPotentials) {
            this.sinkPotentials = sinkPotentials;
            for (int first = lane; first < sources.size(); first += ROWS_AT_ONCE * LANES) {
                int[] chosen = IntStream.iterate(first, source -> source < sources.size(), source -> source + LANES)
                        .limit(ROWS_AT_ONCE)
                        .toArray();
                float[][] rows = costs.rows(chosen);
                for (int r = 0; r < chosen.length; r++) {
                    scanRow(chosen[r], rows[r], roundedUp(simplex.potentialAbove(origin, chosen[r])));
                }
            }
            for (int sink = 0; sink < sinkSlack.length; sink++) {
                if (sinkSlack[sink] < 0) {
                    keep(sinkChoice[sink], sink);
                }
            }
        }

        private void scanRow(int source, float[] row, float reach) {
            Arrays.fill(laneSlack, 0);
            for (int sink = nextNear(row, reach, 0); sink < row.length; sink = nextNear(row, reach, sink + 1)) {
                float leastSlack = row[sink] - sinkPotentials[sink] - reach;
                if (leastSlack < sinkSlack[sink] || leastSlack < laneSlack[sink % LANES]) {
                    consider(source, sink);
                }
            }
            for (int lane = 0; lane < LANES; lane++) {
                if (laneSlack[lane] < 0) {
                    keep(source, laneChoice[lane]);
                }
            }
        }

        /** A loop with no call in it, which the compiler unrolls and frees of range checks. */
        private int nextNear(float[] row, float reach, int from) {
            float[] potentials = sinkPotentials;
            for (int sink = from; sink < row.length; sink++) {
                if (row[sink] - potentials[sink] < reach) {
                    return sink;
                }
            }
            return row.length;
        }

        private void consider(int source, int sink) {
            double cost = costs.between(source, sink);
            if (cost >= NetworkSimplex.HUB_ROUTE) {
                return;
            }
            float slack = (float) simplex.slack(source, sink, simplex.onGrid(cost));
            if (slack < sinkSlack[sink]) {
                sinkSlack[sink] = slack;
                sinkChoice[sink] = source;
            }
            if (slack < laneSlack[sink % LANES]) {
                laneSlack[sink % LANES] = slack;
                laneChoice[sink % LANES] = sink;
            }
        }

        private void keep(int source, int sink) {
            found.add(source, sink, simplex.onGrid(costs.between(source, sink)));
        }
    }
}
