package meanfield.particles.landscape;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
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
        return meanSquare(residuals(neurons));
    }

    @Override
    public Comparison compare(Points network, Points limit) {
        return compare(network, limit, residuals(limit));
    }

    @Override
    public Comparison compare(Points network, Points limit, double[] summary) {
        double[] own = residuals(network);
        double[] gaps = Vectors.combination(new double[] {1, -1}, new double[][] {own, summary});
        return new Comparison(meanSquare(own), meanSquare(summary), meanSquare(gaps));
    }

    @Override
    public Potential potential(Points neurons) {
        return new Potential() {
            private double @Nullable [] residuals;

            @Override
            public void addGradients(Points targets, Points gradients) {
                if (targets == neurons) {
                    residuals = OwnGradients.add(
                            function, neurons, outputWeights.shares(1, neurons.count()), inputs, labels, gradients);
                } else {
                    potentialOf(summary()).addGradients(targets, gradients);
                }
            }

            @Override
            public void addHessians(Points targets, Points hessians) {
                potentialOf(summary()).addHessians(targets, hessians);
            }

            @Override
            public double[] summary() {
                if (residuals == null) {
                    residuals = residuals(neurons);
                }
                return residuals;
            }
        };
    }

    @Override
    public Potential potential(double[] summary, Supplier<Points> neurons) {
        return potentialOf(summary);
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

    private Potential potentialOf(double[] residuals) {
        return new PairSum(activation, false, inputs, residuals);
    }

    /** Returns the residuals, over their number. */
    private double[] residuals(Points neurons) {
        double[] shares =
                new PairSum(activation, false, neurons, outputWeights.shares(1, neurons.count())).values(inputs);
        Arrays.setAll(shares, row -> (labels[row] - shares[row]) / labels.length);
        return shares;
    }

    /** Returns the mean square of numbers that are given over their number. */
    private static double meanSquare(double[] shares) {
        return Vectors.dot(shares, shares) * shares.length;
    }
}
