package meanfield.examples;

import java.util.List;
import java.util.SplittableRandom;
import meanfield.core.Progress;
import meanfield.flow.PowerLaw;
import meanfield.flow.evaluation.ConvergenceRate;
import meanfield.flow.evaluation.Fidelity;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.field.Schedule;
import meanfield.flow.law.Ridge;
import meanfield.flow.law.Ridges;
import meanfield.flow.law.Samples;
import meanfield.flow.law.Target;
import meanfield.flow.network.Network;
import meanfield.flow.network.Trainer;
import meanfield.flow.network.Training;

/**
 * W1 against the number of rows n, for a target in class (13), beside the slope of Theorem 4.3. The floor comes from
 * measuring with finitely many points, and flattens the measured slope as W1 nears it.
 */
public final class DistanceAgainstRows {
    private static final int DATA_SETS = 2;

    private DistanceAgainstRows() {}

    public static void main(String[] arguments) {
        Target target = Ridges.of(new Ridge(Ridge.Shape.COS, 1, new double[] {2, 1}, 0));
        double[] rows = {8, 24, 72, 216};
        double[] distances = new double[rows.length];
        SplittableRandom random = new SplittableRandom(1);

        System.out.printf("%6s %8s %8s%n", "n", "W1", "floor");
        for (int k = 0; k < rows.length; k++) {
            // The theorem lets σ_min fall as a power of n.
            ProbabilityPath path = ProbabilityPath.of(Schedule.geometric(1 / Math.sqrt(rows[k])));
            double floor = 0;
            for (int seed = 0; seed < DATA_SETS; seed++) {
                Samples data = new Samples(target.draw((int) rows[k], random));
                Training training =
                        Training.of(List.of(32, 32), 128, 2000, 5e-3, seed).with(Training.Decay.COSINE);
                Network network = new Trainer(data, path, training).train(Progress.NONE);
                Fidelity fidelity = Fidelity.measure(network, target, 1500, 2, seed, Progress.NONE);
                distances[k] += fidelity.distance().mean() / DATA_SETS;
                floor += fidelity.floor().mean() / DATA_SETS;
            }
            System.out.printf("%6.0f %8.3f %8.3f%n", rows[k], distances[k], floor);
        }
        ConvergenceRate rate = new ConvergenceRate(target.dimension(), 1);
        System.out.printf(
                "slope: measured %.2f, Theorem 4.3 %.2f, optimal %.2f%n",
                PowerLaw.exponent(rows, distances).orElseThrow(), rate.provedSlope(), rate.optimalSlope());
    }
}
