package meanfield.particles.landscape;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;
import meanfield.particles.activation.Activation;
import meanfield.particles.pair.CrossHessian;
import meanfield.particles.pair.PairKernel;
import meanfield.particles.pair.PairSum;
import meanfield.particles.pair.Potential;
import org.jspecify.annotations.Nullable;

/** A table of samples. Everything goes through the residual y − f(x), at a cost of rows · neurons · dimension. */
public final class SampleLandscape implements Landscape {
    private final Activation function;
    private final PairKernel activation;
    private final OutputWeights outputWeights;
    private final Points inputs;
    private final double[] labels;

    public SampleLandscape(Activation activation, OutputWeights outputWeights, Points inputs, double[] labels) {
        function = activation;
        this.activation = PairKernel.ofInnerProduct(activation);
        this.outputWeights = outputWeights;
        this.inputs = inputs;
        this.labels = labels;
    }

    @Override
    public double loss(Points neurons) {
        return meanSquare(labels, predictions(neurons));
    }

    @Override
    public Comparison compare(Points network, Points limit) {
        return compare(predictions(network), predictions(limit));
    }

    @Override
    public Comparison compare(Points network, double[] summary) {
        return compare(predictions(network), summary);
    }

    @Override
    public Potential potential(Points neurons) {
        return new Potential() {
            private double @Nullable [] predictions;

            @Override
            public void addGradients(Points targets, Points gradients) {
                if (targets == neurons) {
                    predictions = OwnGradients.add(
                            function, neurons, outputWeights.shares(1, neurons.count()), inputs, labels, gradients);
                } else {
                    potential(summary()).addGradients(targets, gradients);
                }
            }

            @Override
            public void addHessians(Points targets, Points hessians) {
                potential(summary()).addHessians(targets, hessians);
            }

            /** Returns the predictions. In the residuals, large labels would round their digits away. */
            @Override
            public double[] summary() {
                if (predictions == null) {
                    predictions = predictions(neurons);
                }
                return predictions;
            }
        };
    }

    @Override
    public Potential potential(double[] predictions) {
        double[] shares = new double[labels.length];
        Arrays.setAll(shares, row -> (labels[row] - predictions[row]) / labels.length);
        return new PairSum(activation, false, inputs, shares);
    }

    /** A field u changes Σ_j σ(w_j·x) by x·Σ_j σ′(w_j·x) u_j, and that change acts on the neurons as a residual does. */
    @Override
    public List<Points> crossHessian(Points neurons, List<Points> fields) {
        List<Points> weighted = fields.stream().map(outputWeights::times).toList();
        List<Points> pulls = CrossHessian.sumSlopes(activation, neurons, inputs, weighted).stream()
                .map(sums -> inputs.scaledBy(IntStream.range(0, labels.length)
                        .mapToDouble(row -> inputs.dot(row, sums) / labels.length)
                        .toArray()))
                .toList();
        return CrossHessian.sumSlopes(activation, inputs, neurons, pulls).stream()
                .map(outputWeights::times)
                .toList();
    }

    private double[] predictions(Points neurons) {
        return new PairSum(activation, false, neurons, outputWeights.shares(1, neurons.count())).values(inputs);
    }

    private Comparison compare(double[] ofNetwork, double[] ofLimit) {
        return new Comparison(
                meanSquare(labels, ofNetwork), meanSquare(labels, ofLimit), meanSquare(ofNetwork, ofLimit));
    }

    private static double meanSquare(double[] first, double[] second) {
        double[] difference = first.clone();
        Vectors.addScaled(-1, second, difference);
        return Vectors.dot(difference, difference) / difference.length;
    }
}
