package meanfield.flow.transport;

import java.util.stream.Stream;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.State;

/**
 * The network simplex method for a transport problem, on whichever arcs it is offered.
 *
 * <p>The basis is a spanning tree of the sources, the sinks and a hub, through which all mass goes at first, at a
 * price of {@link #HUB_ROUTE} a unit. The tree is kept strongly feasible (Cunningham, 1976), so pivots cannot cycle.
 * Nodes are numbered sources first, then sinks, then the hub. An arc always leaves a source or enters a sink, so a
 * node's kind tells the direction of the arc to its parent.
 *
 * <p>Potentials carry no rounding error. Costs lie on a binary grid, and each potential is a coarse plus a fine
 * part, both short enough that sums along the tree are exact: together about 70 bits.
 */
final class NetworkSimplex implements State {
    /** The cost of going from a source to a sink by the hub. Offered arcs must cost less. */
    static final double HUB_ROUTE = 2;

    /** An arc enters only if it gains this share of its cost, so the plan is this close to optimal, relatively. */
    private static final double GAIN = 1e-14;

    private final int sourceCount;
    private final int hub;
    private final double grid;
    private final int[] parent;
    private final long[] flow;
    private final double[] coarse;
    private final double[] fine;

    // The tree in preorder, as a ring: a subtree is the run of size[v] nodes from v to last[v].
    private final int[] next;
    private final int[] previous;
    private final int[] last;
    private final int[] size;
    private final int[] runs;

    NetworkSimplex(Cloud sources, Cloud sinks) {
        sourceCount = sources.size();
        hub = sourceCount + sinks.size();
        int nodes = hub + 1;
        grid = Math.scalb(1.0, 48 - Math.getExponent((double) nodes));
        parent = new int[nodes];
        flow = new long[nodes];
        coarse = new double[nodes];
        fine = new double[nodes];
        next = new int[nodes];
        previous = new int[nodes];
        last = new int[nodes];
        size = new int[nodes];
        runs = new int[4 * nodes];
        for (int node = 0; node < hub; node++) {
            boolean source = node < sourceCount;
            parent[node] = hub;
            flow[node] = source ? sources.mass(node) : sinks.mass(node - sourceCount);
            coarse[node] = source ? -HUB_ROUTE / 2 : HUB_ROUTE / 2;
            last[node] = node;
            size[node] = 1;
            link(node, node + 1);
        }
        parent[hub] = -1;
        last[hub] = hub - 1;
        size[hub] = nodes;
        link(hub, 0);
    }

    @Override
    public void transfer(Archive archive) {
        Stream.of(parent, next, previous, last, size).forEach(archive::fill);
        archive.fill(flow);
        archive.fill(coarse, fine);
    }

    /** Returns the nearest cost that the potentials can hold exactly. */
    double onGrid(double cost) {
        return Math.rint(cost * grid * grid) / (grid * grid);
    }

    /** Returns the arc's reduced cost, less the gain that is asked of it: negative if the arc should enter. */
    double slack(int source, int sink, double cost) {
        return cost * (1 + GAIN) + potentialAbove(source, sourceCount + sink);
    }

    /** Returns the potential of one node less that of another, correctly rounded. */
    double potentialAbove(int node, int other) {
        return (coarse[node] - coarse[other]) + (fine[node] - fine[other]);
    }

    /** Receives one arc of the basis. */
    interface ArcVisitor {
        void visit(int source, int sink, long mass);
    }

    /** Visits the arcs of the basis that do not touch the hub; some carry no mass. */
    void forEachArc(ArcVisitor visitor) {
        for (int node = 0; node < hub; node++) {
            if (parent[node] != hub) {
                visitor.visit(Math.min(node, parent[node]), Math.max(node, parent[node]) - sourceCount, flow[node]);
            }
        }
    }

    /** Pivots until none of the arcs improves the plan, each time on the best arc of the next block of them. */
    void optimise(Arcs arcs) {
        int block = Math.max(16, (int) (0.2 * Math.sqrt(arcs.count)));
        int from = 0;
        for (int idle = 0; idle < arcs.count; ) {
            int to = Math.min(from + block, arcs.count);
            int best = bestArc(arcs, from, to);
            if (best < 0) {
                idle += to - from;
            } else {
                pivot(arcs.sources[best], sourceCount + arcs.sinks[best], arcs.costs[best]);
                idle = 0;
            }
            from = to == arcs.count ? 0 : to;
        }
    }

    private int bestArc(Arcs arcs, int from, int to) {
        int best = -1;
        double least = 0;
        for (int arc = from; arc < to; arc++) {
            double slack = slack(arcs.sources[arc], arcs.sinks[arc], arcs.costs[arc]);
            if (slack < least) {
                least = slack;
                best = arc;
            }
        }
        return best;
    }

    private void pivot(int source, int sink, double cost) {
        // The cycle runs from the apex down to the source, across, and up from the sink. The last arc on it with the
        // least flow against that direction leaves.
        long downLimit = Long.MAX_VALUE;
        long upLimit = Long.MAX_VALUE;
        int downBlock = -1;
        int upBlock = -1;
        int apex = source;
        int other = sink;
        while (apex != other) {
            if (size[apex] < size[other]) {
                if (apex < sourceCount && flow[apex] < downLimit) {
                    downLimit = flow[apex];
                    downBlock = apex;
                }
                apex = parent[apex];
            } else {
                if (other >= sourceCount && flow[other] <= upLimit) {
                    upLimit = flow[other];
                    upBlock = other;
                }
                other = parent[other];
            }
        }
        long mass = Math.min(downLimit, upLimit);
        if (mass > 0) {
            push(source, apex, -mass);
            push(sink, apex, mass);
        }
        double coarseCost = Math.rint(cost * grid) / grid;
        double coarseGap = coarseCost + (coarse[source] - coarse[sink]);
        double fineGap = (cost - coarseCost) + (fine[source] - fine[sink]);
        if (upLimit <= downLimit) {
            regraft(upBlock, sink, source, apex, mass);
            shiftSubtree(sink, coarseGap, fineGap);
        } else {
            regraft(downBlock, source, sink, apex, mass);
            shiftSubtree(source, -coarseGap, -fineGap);
        }
    }

    private void push(int from, int apex, long upwards) {
        for (int node = from; node != apex; node = parent[node]) {
            flow[node] += node < sourceCount ? upwards : -upwards;
        }
    }

    /** Cuts off the subtree of oldTop, and hangs it from host by its node newTop, on an arc that carries mass. */
    private void regraft(int oldTop, int newTop, int host, int apex, long mass) {
        int moved = size[oldTop];
        int runEnd = listRunsFrom(newTop, oldTop);
        int tail = runs[runEnd - 1];

        int before = previous[oldTop];
        link(before, next[last[oldTop]]);
        replaceLast(parent[oldTop], last[oldTop], before);
        resize(parent[oldTop], apex, -moved);

        link(tail, next[host]);
        link(host, newTop);
        for (int run = 2; run < runEnd; run += 2) {
            link(runs[run - 1], runs[run]);
        }
        replaceLast(host, host, tail);
        resize(host, apex, moved);

        // The path from newTop to oldTop turns upside down.
        int above = host;
        int node = newTop;
        int lost = 0;
        long carried = mass;
        while (above != oldTop) {
            int oldParent = parent[node];
            int oldSize = size[node];
            long oldFlow = flow[node];
            parent[node] = above;
            size[node] = moved - lost;
            flow[node] = carried;
            last[node] = tail;
            above = node;
            node = oldParent;
            lost = oldSize;
            carried = oldFlow;
        }
    }

    /** Lists, as first and last nodes, the runs of the ring that make the subtree's preorder from its new top. */
    private int listRunsFrom(int newTop, int oldTop) {
        int end = 0;
        runs[end++] = newTop;
        runs[end++] = last[newTop];
        for (int child = newTop; child != oldTop; child = parent[child]) {
            int node = parent[child];
            runs[end++] = node;
            runs[end++] = previous[child];
            if (last[node] != last[child]) {
                runs[end++] = next[last[child]];
                runs[end++] = last[node];
            }
        }
        return end;
    }

    private void link(int first, int second) {
        next[first] = second;
        previous[second] = first;
    }

    private void replaceLast(int from, int oldLast, int newLast) {
        for (int node = from; node >= 0 && last[node] == oldLast; node = parent[node]) {
            last[node] = newLast;
        }
    }

    private void resize(int from, int apex, int change) {
        for (int node = from; node != apex; node = parent[node]) {
            size[node] += change;
        }
    }

    /** Only differences of potentials matter, so a large subtree stays and the rest moves the other way. */
    private void shiftSubtree(int top, double coarseShift, double fineShift) {
        int outside = size[hub] - size[top];
        if (size[top] <= outside) {
            shiftRun(top, last[top], size[top], coarseShift, fineShift);
            return;
        }
        shiftRun(next[last[top]], previous[top], outside, -coarseShift, -fineShift);
        if (Math.abs(coarse[hub]) > hub || Math.abs(fine[hub]) * grid > hub) {
            shiftRun(hub, last[hub], size[hub], -coarse[hub], -fine[hub]);
        }
    }

    /** Walks in from both ends, since each step waits on a load and the processor can wait for two at once. */
    private void shiftRun(int first, int end, int count, double coarseShift, double fineShift) {
        int front = first;
        int back = end;
        for (int pair = count / 2; pair > 0; pair--) {
            coarse[front] += coarseShift;
            fine[front] += fineShift;
            coarse[back] += coarseShift;
            fine[back] += fineShift;
            front = next[front];
            back = previous[back];
        }
        if (count % 2 == 1) {
            coarse[front] += coarseShift;
            fine[front] += fineShift;
        }
    }
}
