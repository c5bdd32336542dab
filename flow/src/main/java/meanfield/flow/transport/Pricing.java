package meanfield.flow.transport;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import meanfield.core.Memory;
import meanfield.core.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * Finds the arcs that would improve a plan, among all pairs.
 *
 * <p>An arc improves it if its cost less the sink's potential is below the source's reach, which is minus its
 * potential. For each source and strip of sinks, a floor under that difference is remembered from scan to scan, and
 * lowered by the most that the strip's potentials have risen since. So a late scan skips nearly every pair. Bounds only
 * rule pairs out; the simplex method's exact arithmetic decides on the rest.
 */
final class Pricing {
    /** Points are dealt into lanes, and each is offered its best arc to every lane of the other side. */
    private static final int LANES = 8;

    private static final int ROWS_AT_ONCE = 32;

    /** Covers the rounding of costs, which are below 2, to doubles and to the simplex method's grid. */
    private static final double COST_MARGIN = 4e-16;

    private final Cloud sources;
    private final Cloud sinks;
    private final double scale;
    private final NetworkSimplex simplex;
    private final Strip[] strips;
    private final double[] potentials;
    private final double[] reaches;

    /** For each strip: its highest potential, and the sum over all scans of its largest rise. */
    private final double[] highest;

    private final double[] risen;

    /** By lane, strip and source: the floor, plus what the strip had risen when it was found. */
    private final double[][][] floors = new double[LANES][][];

    /** In many dimensions bounds are dear, and are kept if they fit: by lane and strip, a row for each source. */
    private final float @Nullable [][][] kept;

    Pricing(Cloud sources, Cloud sinks, double scale, NetworkSimplex simplex) {
        this.sources = sources;
        this.sinks = sinks;
        this.scale = scale;
        this.simplex = simplex;
        strips = new Strip[(sinks.size() - 1) / Strip.WIDTH + 1];
        Memory.require(1.5 * Double.BYTES * sources.size() * strips.length, "W1 between sets of this size");
        Arrays.setAll(strips, k -> new Strip(sinks, k * Strip.WIDTH, scale));
        potentials = new double[sinks.size()];
        reaches = new double[sources.size()];
        highest = new double[strips.length];
        risen = new double[strips.length];
        double bytes = (double) Float.BYTES * sources.size() * sinks.size();
        boolean keep = sources.dimension() > Strip.FEW_DIMENSIONS && bytes < Math.min(Memory.GIB, Memory.limit() / 3);
        Memory.require(keep ? bytes : 0, "the distances between the sets");
        kept = keep ? new float[LANES][strips.length][] : null;
        for (int lane = 0; lane < LANES; lane++) {
            floors[lane] = new double[strips.length][(sources.size() - lane + LANES - 1) / LANES];
            Arrays.stream(floors[lane]).forEach(row -> Arrays.fill(row, Double.NEGATIVE_INFINITY));
        }
    }

    /** Adds an arc to the list, unless it is too long for any optimal plan. */
    void offer(int source, int sink, Arcs arcs) {
        double cost = cost(source, sink);
        if (cost < NetworkSimplex.HUB_ROUTE) {
            arcs.add(source, sink, cost);
        }
    }

    /** Adds the best improving arcs to the list, and returns whether there were any. */
    boolean offerImproving(Arcs arcs) {
        readPotentials();
        Scan[] scans = new Scan[LANES];
        Parallel.forEach(LANES, 4.0 * sources.size() * sinks.size(), lane -> scans[lane] = new Scan(lane));
        int before = arcs.count;
        Arrays.stream(scans).forEach(scan -> scan.offerTo(arcs));
        return arcs.count > before;
    }

    private double cost(int source, int sink) {
        return simplex.onGrid(scale * Cloud.distance(sources.point(source), sinks.point(sink)));
    }

    /** Potentials are taken from their median, so that outliers cost the others no digits. */
    private void readPotentials() {
        int origin = IntStream.range(0, 9)
                .mapToObj(k -> sources.size() + (int) ((k + 0.5) / 9 * sinks.size()))
                .sorted(Comparator.comparingDouble(node -> simplex.potentialAbove(node, 0)))
                .toList()
                .get(4);
        Arrays.setAll(reaches, source -> above(simplex.potentialAbove(origin, source)) + COST_MARGIN);
        for (int k = 0; k < strips.length; k++) {
            double rise = Double.NEGATIVE_INFINITY;
            highest[k] = Double.NEGATIVE_INFINITY;
            for (int sink = strips[k].first; sink < strips[k].first + strips[k].count; sink++) {
                double potential = above(simplex.potentialAbove(sources.size() + sink, origin));
                rise = Math.max(rise, above(potential - potentials[sink]));
                highest[k] = Math.max(highest[k], potential);
                potentials[sink] = potential;
            }
            risen[k] = above(risen[k] + rise);
        }
    }

    /** Returns a number that is surely above the exact result of which this is the rounded one. */
    private static double above(double value) {
        return value + 4e-16 * Math.abs(value);
    }

    /** One scan of one lane of sources. Its member m is the source lane + LANES m. */
    private final class Scan {
        private final int lane;
        private final double[] sinkSlacks = new double[sinks.size()];
        private final int[] sinkChoices = new int[sinks.size()];

        /** By member and lane of sinks. */
        private final double[] sourceSlacks;

        private final int[] sourceChoices;
        private final int[] loaded = new int[ROWS_AT_ONCE];
        private final double[] rows = new double[ROWS_AT_ONCE * sources.dimension()];
        private final double[] bounds = new double[ROWS_AT_ONCE * Strip.WIDTH];

        Scan(int lane) {
            this.lane = lane;
            sourceSlacks = new double[floors[lane][0].length * LANES];
            sourceChoices = new int[sourceSlacks.length];
            for (int strip = 0; strip < strips.length; strip++) {
                if (kept == null) {
                    scanStrip(strip);
                } else {
                    kept[lane][strip] = kept[lane][strip] == null ? allBounds(strips[strip]) : kept[lane][strip];
                    scanKept(strip, kept[lane][strip]);
                }
            }
        }

        private void scanStrip(int strip) {
            double[] floor = floors[lane][strip];
            int count = 0;
            for (int member = 0; member < floor.length; member++) {
                int source = lane + LANES * member;
                double needed = above(reaches[source] + risen[strip]);
                if (floor[member] < needed) {
                    floor[member] =
                            asFloor(strips[strip].load(sources.point(source), rows, count) - highest[strip], strip);
                    loaded[count] = member;
                    count += floor[member] < needed ? 1 : 0;
                }
                if (count == ROWS_AT_ONCE || (count > 0 && member == floor.length - 1)) {
                    strips[strip].boundCosts(rows, count, bounds);
                    for (int row = 0; row < count; row++) {
                        floor[loaded[row]] = asFloor(scanRow(strips[strip], row), strip);
                    }
                    count = 0;
                }
            }
        }

        private float[] allBounds(Strip strip) {
            int members = sourceSlacks.length / LANES;
            float[] all = new float[members * Strip.WIDTH];
            for (int first = 0; first < members; first += ROWS_AT_ONCE) {
                int count = Math.min(ROWS_AT_ONCE, members - first);
                for (int row = 0; row < count; row++) {
                    strip.load(sources.point(lane + LANES * (first + row)), rows, row);
                }
                strip.boundCosts(rows, count, bounds);
                for (int at = 0; at < count * Strip.WIDTH; at++) {
                    all[first * Strip.WIDTH + at] = Math.nextDown((float) bounds[at]);
                }
            }
            return all;
        }

        private void scanKept(int strip, float[] all) {
            double[] floor = floors[lane][strip];
            for (int member = 0; member < floor.length; member++) {
                if (floor[member] < above(reaches[lane + LANES * member] + risen[strip])) {
                    for (int j = 0; j < Strip.WIDTH; j++) {
                        bounds[j] = all[member * Strip.WIDTH + j];
                    }
                    loaded[0] = member;
                    floor[member] = asFloor(scanRow(strips[strip], 0), strip);
                }
            }
        }

        private double asFloor(double least, int strip) {
            return -above(above(-least) - risen[strip]);
        }

        /** Considers the arcs that the bounds leave open, and returns the least of bound less potential. */
        private double scanRow(Strip strip, int row) {
            int start = row * Strip.WIDTH - strip.first;
            int end = strip.first + strip.count;
            double least = Double.POSITIVE_INFINITY;
            for (int sink = strip.first; sink < end; sink++) {
                double net = bounds[start + sink] - potentials[sink];
                least = net < least ? net : least;
            }
            int member = loaded[row];
            double reach = reaches[lane + LANES * member];
            for (int sink = strip.first; least < reach && sink < end; sink++) {
                double slack = bounds[start + sink] - potentials[sink] - reach;
                if (slack < sinkSlacks[sink] || slack < sourceSlacks[member * LANES + sink % LANES]) {
                    consider(member, sink);
                }
            }
            return least;
        }

        private void consider(int member, int sink) {
            int source = lane + LANES * member;
            double cost = cost(source, sink);
            double slack = cost < NetworkSimplex.HUB_ROUTE ? simplex.slack(source, sink, cost) : 0;
            if (slack < sinkSlacks[sink]) {
                sinkSlacks[sink] = slack;
                sinkChoices[sink] = source;
            }
            int place = member * LANES + sink % LANES;
            if (slack < sourceSlacks[place]) {
                sourceSlacks[place] = slack;
                sourceChoices[place] = sink;
            }
        }

        void offerTo(Arcs arcs) {
            for (int place = 0; place < sourceSlacks.length; place++) {
                int source = lane + place - place % LANES;
                if (sourceSlacks[place] < 0 && sinkChoices[sourceChoices[place]] != source) {
                    offer(source, sourceChoices[place], arcs);
                }
            }
            for (int sink = 0; sink < sinkSlacks.length; sink++) {
                if (sinkSlacks[sink] < 0) {
                    offer(sinkChoices[sink], sink, arcs);
                }
            }
        }
    }
}
