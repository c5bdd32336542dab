package meanfield.examples;

import meanfield.core.Progress;
import meanfield.flow.field.LinearField;
import meanfield.flow.field.Sampler;
import meanfield.flow.transport.Wasserstein;

/** Example 2.2: a constant error ε in the field λx moves the samples by ε (e^λ − 1)/λ, so Theorem 2.1 needs its e^λ. */
public final class GronwallIsSharp {
    private GronwallIsSharp() {}

    public static void main(String[] arguments) {
        double error = 0.01;
        System.out.printf("%6s %12s %12s %12s%n", "rate", "measured W1", "closed form", "Theorem 2.1");
        for (double rate : new double[] {1, 2, 4, 8}) {
            LinearField perturbed = new LinearField(rate, error);
            double measured = Wasserstein.distance(
                    Sampler.sample(new LinearField(rate, 0), 1000, 1, Progress.NONE),
                    Sampler.sample(perturbed, 1000, 1, Progress.NONE));
            double bound = Math.sqrt(2 * Math.E) * Math.exp(rate) * error;
            System.out.printf(
                    "%6.0f %12.5g %12.5g %12.5g%n", rate, measured, perturbed.distanceFromUnperturbed(), bound);
        }
    }
}
