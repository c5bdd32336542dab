package meanfield.flow.transport;

import java.util.Arrays;
import java.util.function.IntPredicate;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.State;

/** A growing list of candidate arcs, each from a source to a sink with its cost. */
final class Arcs implements State {
    int[] sources = new int[1024];
    int[] sinks = new int[1024];
    double[] costs = new double[1024];
    int count;

    void add(int source, int sink, double cost) {
        if (count == costs.length) {
            sources = Arrays.copyOf(sources, 2 * count);
            sinks = Arrays.copyOf(sinks, 2 * count);
            costs = Arrays.copyOf(costs, 2 * count);
        }
        sources[count] = source;
        sinks[count] = sink;
        costs[count++] = cost;
    }

    @Override
    public void transfer(Archive archive) {
        count = archive.count(count);
        costs = archive.array(costs);
        sources = Arrays.copyOf(sources, costs.length);
        sinks = Arrays.copyOf(sinks, costs.length);
        archive.fill(sources);
        archive.fill(sinks);
    }

    void retain(IntPredicate wanted) {
        int all = count;
        count = 0;
        for (int arc = 0; arc < all; arc++) {
            if (wanted.test(arc)) {
                add(sources[arc], sinks[arc], costs[arc]);
            }
        }
    }
}
