package meanfield.particles;

import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Points;
import meanfield.particles.landscape.Comparison;

/** A network's loss and its distances from one solved limit, at each output time. */
final class Gaps {
    final MeanField meanField;
    final double[] loss;
    final double[] meanFieldLoss;
    final double[] functionError;
    final double[] couplingError;

    Gaps(MeanField meanField, int outputs) {
        this.meanField = meanField;
        loss = new double[outputs];
        meanFieldLoss = new double[outputs];
        functionError = new double[outputs];
        couplingError = new double[outputs];
    }

    State series() {
        return State.of(loss, meanFieldLoss, functionError, couplingError);
    }

    /** Moves the pass on to an output time, and measures the network's neurons against it. */
    void see(int output, double time, Points neurons, MeanField.Pass pass, Checkpoint round) {
        couplingError[output] = pass.coupled().at(output, round).distanceTo(neurons);
        Comparison comparison = pass.comparison().apply(neurons, time);
        loss[output] = comparison.loss();
        meanFieldLoss[output] = comparison.meanFieldLoss();
        functionError[output] = comparison.functionError();
    }
}
