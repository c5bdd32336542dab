package meanfield.particles;

import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Points;
import meanfield.particles.landscape.Comparison;
import meanfield.particles.landscape.Landscape;

/** A network trained by a {@link Descent} beside the gradient flow from the same start, at each output time. */
public final class FlowComparison {
    private final Landscape landscape;
    private final Network.Path flow;
    private final double[] flowLoss;
    private final double[] functionError;
    private final double[] distance;

    FlowComparison(Network network) {
        landscape = network.dynamics().landscape();
        flow = network.flow();
        flowLoss = new double[network.grid().steps() + 1];
        functionError = new double[flowLoss.length];
        distance = new double[flowLoss.length];
    }

    /** Returns the loss under the gradient flow. */
    public double[] flowLoss() {
        return flowLoss.clone();
    }

    /** Returns E (f_descent(x) − f_flow(x))². */
    public double[] functionError() {
        return functionError.clone();
    }

    /** Returns the root mean square of the distance between each neuron and its counterpart under the flow. */
    public double[] distance() {
        return distance.clone();
    }

    State series() {
        return State.of(flowLoss, functionError, distance);
    }

    State path() {
        return flow;
    }

    void see(int output, Points trained, Checkpoint round) {
        Points flowed = flow.at(output, round);
        Comparison comparison = landscape.compare(trained, flowed);
        flowLoss[output] = comparison.meanFieldLoss();
        functionError[output] = comparison.functionError();
        distance[output] = flowed.distanceTo(trained);
    }
}
