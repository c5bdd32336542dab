package meanfield.flow.transport;

import java.util.Arrays;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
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

    private static final int ARCS_KEPT_PER_POINT = 5;

    private final Cloud sources;
    private final Cloud sinks;
    private final Pricing pricing;
    private final NetworkSimplex simplex;
    private final Arcs arcs = new Arcs();
    private int scans;
    private boolean optimal;

    /** Solves the problem, given a length that no arc of some optimal plan exceeds. */
    Transport(Cloud sources, Cloud sinks, double longest, Checkpoint checkpoint) {
        this.sources = sources;
        this.sinks = sinks;
        simplex = new NetworkSimplex(sources, sinks);
        pricing = new Pricing(sources, sinks, Math.scalb(0.5, -Math.getExponent(longest)), simplex);
        checkpoint.repeatWhile("scans", this::transfer, () -> !optimal, round -> {
            if (scans++ == 0) {
                offerCoarsePlan(longest, round);
            }
            simplex.optimise(arcs);
            dropIdleArcs();
            optimal = !pricing.offerImproving(arcs);
        });
    }

    /** What the pricing remembers only spares it work, so it is not saved. */
    private void transfer(Archive archive) {
        scans = archive.count(scans);
        optimal = archive.flag(optimal);
        simplex.and(arcs).transfer(archive);
    }

    private void offerCoarsePlan(double longest, Checkpoint checkpoint) {
        if (Math.max(sources.size(), sinks.size()) > SMALL) {
            // A side that is much the smaller waits for the other to shrink.
            int sourceGroup = 2 * sources.size() > sinks.size() ? Cloud.GROUP : 1;
            int sinkGroup = 2 * sinks.size() > sources.size() ? Cloud.GROUP : 1;
            new Transport(sources.coarsened(sourceGroup), sinks.coarsened(sinkGroup), longest, checkpoint)
                    .simplex.forEachArc((source, sink, mass) ->
                            offerAll(source * sourceGroup, sourceGroup, sink * sinkGroup, sinkGroup));
        }
    }

    /** Returns the sum of mass times distance. */
    double work() {
        double[] work = {0};
        simplex.forEachArc((source, sink, mass) ->
                work[0] += (double) mass * Cloud.distance(sources.point(source), sinks.point(sink)));
        return work[0];
    }

    private void offerAll(int firstSource, int sourceCount, int firstSink, int sinkCount) {
        for (int source = firstSource; source < Math.min(sources.size(), firstSource + sourceCount); source++) {
            for (int sink = firstSink; sink < Math.min(sinks.size(), firstSink + sinkCount); sink++) {
                pricing.offer(source, sink, arcs);
            }
        }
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
}
